package demo

import (
	"context"
	"slices"

	sdk "github.com/coder/acp-go-sdk"
)

// With no model to pick, a model is a pace, and an effort says whether to think aloud.
const (
	modelOption  sdk.SessionConfigId = "model"
	effortOption sdk.SessionConfigId = "effort"

	steady  sdk.SessionConfigValueId = "steady"
	instant sdk.SessionConfigValueId = "instant" // has no efforts
	low     sdk.SessionConfigValueId = "low"
	high    sdk.SessionConfigValueId = "high"
)

func (a *scripted) configOptions(id sdk.SessionId) []sdk.SessionConfigOption {
	picked := a.sessions.picked(id)
	options := []sdk.SessionConfigOption{selector(modelOption, sdk.SessionConfigOptionCategoryModel, picked.model,
		sdk.SessionConfigSelectOption{Value: steady, Name: a.words.Text("demo.steady"), Description: new(a.words.Text("demo.steadyIs"))},
		sdk.SessionConfigSelectOption{Value: instant, Name: a.words.Text("demo.instant"), Description: new(a.words.Text("demo.instantIs"))},
	)}
	if picked.model == steady {
		options = append(options, selector(effortOption, sdk.SessionConfigOptionCategoryThoughtLevel, picked.effort,
			sdk.SessionConfigSelectOption{Value: low}, sdk.SessionConfigSelectOption{Value: high}))
	}
	return options
}

func selector(id sdk.SessionConfigId, category sdk.SessionConfigOptionCategory, current sdk.SessionConfigValueId, values ...sdk.SessionConfigSelectOption) sdk.SessionConfigOption {
	return sdk.SessionConfigOption{Select: &sdk.SessionConfigOptionSelect{
		Type: "select", Id: id, Name: string(id), Category: &category, CurrentValue: current,
		Options: sdk.SessionConfigSelectOptions{Ungrouped: new(sdk.SessionConfigSelectOptionsUngrouped(values))},
	}}
}

func (a *scripted) SetSessionConfigOption(_ context.Context, request sdk.SetSessionConfigOptionRequest) (sdk.SetSessionConfigOptionResponse, error) {
	set := request.ValueId
	switch {
	case set != nil && set.ConfigId == modelOption && slices.Contains([]sdk.SessionConfigValueId{steady, instant}, set.Value):
		a.sessions.pick(set.SessionId, func(p *picks) { p.model = set.Value })
	case set != nil && set.ConfigId == effortOption && slices.Contains([]sdk.SessionConfigValueId{low, high}, set.Value):
		a.sessions.pick(set.SessionId, func(p *picks) { p.effort = set.Value })
	default:
		return sdk.SetSessionConfigOptionResponse{}, sdk.NewInvalidParams(nil)
	}
	return sdk.SetSessionConfigOptionResponse{ConfigOptions: a.configOptions(set.SessionId)}, nil
}
