package host

import (
	"reflect"
	"slices"
	"testing"

	"orca/internal/hosting"
)

// ThroughAPI serves a host, and returns its client and a way to end both. It is
// set from outside this package, since the API's imports this one.
var ThroughAPI func(*Host) (client hosting.Front, hangUp func())

// throughAPI is set for the second run of the tests.
var throughAPI bool

// slowAndDirect skips a slow test whose subject no client reaches, so that its second run would repeat the first.
func slowAndDirect(t *testing.T, why string) {
	t.Helper()
	if testing.Short() || throughAPI {
		t.Skip(why)
	}
}

// front is how a test reaches its host. What no client has is the host's own.
type front struct {
	hosting.Front
	behind
	hangUps []func()
}

// behind puts a host's methods below those of the front, which so take their place.
type behind struct{ *Host }

// face turns to another host. The one before can still be asked, as by a watch.
func (f *front) face(h *Host) {
	f.Host, f.Front = h, hosting.Of(h)
	if throughAPI {
		client, hangUp := ThroughAPI(h)
		f.Front, f.hangUps = client, append(f.hangUps, hangUp)
	}
}

func (f *front) hangUp() {
	for _, hangUp := range f.hangUps {
		hangUp()
	}
}

func TestAClientHasEveryMethodOfTheHost(t *testing.T) {
	ownersOnly := []string{"Close", "WatchSince", "WatchStatusesSince"}
	for method := range reflect.TypeFor[*Host]().Methods() {
		if _, has := reflect.TypeFor[hosting.Front]().MethodByName(method.Name); !has && !slices.Contains(ownersOnly, method.Name) {
			t.Errorf("hosting.Commands lacks %s", method.Name)
		}
	}
}
