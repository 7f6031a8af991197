package acp

import (
	"encoding/json"

	sdk "github.com/coder/acp-go-sdk"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/agent/wire"
)

func used(report sdk.UsageUpdate) agent.Used {
	usage := chat.Usage{ContextUsed: int(report.Used), ContextSize: int(report.Size)}
	if report.Cost != nil && report.Cost.Currency == "USD" {
		usage.CostUSD = report.Cost.Amount
	}
	return agent.Used{Usage: usage}
}

// reportQuota reads the tokens in the result of a Gemini CLI prompt. They are summed
// over its calls to the model, so they measure the context only if it used no tool.
func (s *session) reportQuota(result json.RawMessage) {
	tokens := wire.Lenient[struct {
		Meta struct {
			Quota struct {
				Tokens struct {
					Input  int `json:"input_tokens"`
					Output int `json:"output_tokens"`
				} `json:"token_count"`
			}
		} `json:"_meta"`
	}](result).Meta.Quota.Tokens
	if s.product == gemini && tokens.Input > 0 && !s.turn.usedTool {
		s.emit(agent.Used{Usage: chat.Usage{ContextUsed: tokens.Input + tokens.Output}})
	}
}
