package claude

import (
	"cmp"
	"context"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/agent/quote"
	"orca/internal/agent/wire"
)

// settings is the answer to get_settings.
type settings struct {
	Applied applied `json:"applied"`
	Own     struct {
		Model string `json:"model"`
	} `json:"effective"` // as the user's files have it
}

// applied is what the next call of the model will use.
type applied struct {
	Model  string `json:"model"`
	Effort string `json:"effort"`
}

// effortSetting is null for the model's default.
type effortSetting struct {
	Level *string `json:"effortLevel"`
}

// Configure implements [agent.Configurer]. It sends only what changes, since
// the model is told of every set_model.
func (s *session) Configure(ctx context.Context, options chat.Options) error {
	options.Mode = cmp.Or(options.Mode, askingMode)
	s.mu.Lock()
	old, ownModel := s.options, s.settings.Own.Model
	s.mu.Unlock()

	var changes []change
	if options.Mode != old.Mode { // first, because it guards a turn that is running
		request := controlBody{Subtype: "set_permission_mode", Mode: options.Mode}
		changes = append(changes, change{request, options.Mode, func(o *chat.Options) { o.Mode = options.Mode }})
	}
	if options.Model != old.Model {
		request := controlBody{Subtype: "set_model", Model: cmp.Or(options.Model, ownModel, defaultModel)}
		changes = append(changes, change{request, request.Model, func(o *chat.Options) { o.Model = options.Model }})
	}
	if options.Effort != old.Effort {
		request := controlBody{Subtype: "apply_flag_settings", Settings: &effortSetting{}}
		if options.Effort != "" {
			request.Settings.Level = &options.Effort
		}
		changes = append(changes, change{request, options.Effort, func(o *chat.Options) { o.Effort = options.Effort }})
	}
	for _, c := range changes {
		if err := s.await(ctx, c.request, func(r answer) { s.changed(c, r) }); err != nil {
			return err
		}
	}
	return s.await(ctx, controlBody{Subtype: "get_settings"}, func(r answer) { s.confirm(options, wire.Lenient[settings](r.Body)) })
}

// change is the request that sets one option to a value.
type change struct {
	request controlBody
	value   string
	record  func(*chat.Options)
}

func (s *session) changed(c change, r answer) {
	if r.failed() {
		s.refuseOption(c.value, r.Error)
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	c.record(&s.options)
}

func (s *session) refuseOption(value, why string) {
	s.emit(agent.Note{Cause: chat.Refuse(chat.OptionRefused, chat.Facts{Name: quote.Detail(value), Detail: quote.Detail(why)})})
}

// confirm reports what became of the options that were asked for.
func (s *session) confirm(asked chat.Options, now settings) {
	// An effort that the agent doesn't have is taken without a word, and not used.
	if effort := now.Applied.Effort; effort != "" && s.options.Effort != "" && effort != s.options.Effort {
		s.refuseOption(s.options.Effort, "")
		s.adopt(chat.Options{Effort: effort})
	}
	s.keepSettings(now)
	inUse := chat.Options{Effort: cmp.Or(now.Applied.Effort, s.options.Effort), Mode: s.options.Mode}
	inUse.Model = cmp.Or(s.options.Model, s.intro.modelID(now.Applied.Model, cmp.Or(now.Own.Model, defaultModel)))
	s.emit(agent.Configured{Options: inUse})

	if asked.Model != s.options.Model {
		s.adopt(chat.Options{Model: inUse.Model})
	}
	if asked.Mode != s.options.Mode {
		s.adopt(chat.Options{Mode: inUse.Mode})
	}
}

func (s *session) keepSettings(now settings) {
	s.mu.Lock()
	s.settings = now
	s.mu.Unlock()
	s.useModel(now.Applied.Model)
}

// adopt makes the chat's what the agent has changed by itself.
func (s *session) adopt(options chat.Options) {
	s.mu.Lock()
	s.options = options.Or(s.options)
	s.mu.Unlock()
	s.emit(agent.Configured{Options: options, ByItself: true})
}

func (s *session) noticeMode(mode string) {
	if mode != "" && mode != s.options.Mode {
		s.adopt(chat.Options{Mode: mode})
	}
}

// noticeSettings finds what a command such as /model has changed, which no frame says.
func (s *session) noticeSettings() {
	s.ask(controlBody{Subtype: "get_settings"}, func(r answer) {
		old, now := s.settings.Applied, wire.Lenient[settings](r.Body)
		if r.failed() || now.Applied == old {
			return
		}
		s.keepSettings(now)
		if now.Applied.Model == old.Model {
			s.adopt(chat.Options{Effort: now.Applied.Effort})
			return
		}
		s.adopt(chat.Options{Model: s.intro.modelID(now.Applied.Model, s.options.Model)})
		s.emit(agent.Configured{Options: chat.Options{Effort: now.Applied.Effort}})
	})
}
