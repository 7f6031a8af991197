// Package conformance has only tests. They take every real agent through the
// same scenarios, and replay recordings of those runs with no agent.
package conformance
