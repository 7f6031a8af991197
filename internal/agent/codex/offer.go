package codex

import (
	"cmp"
	"context"
	"slices"

	"orca/chat"
	"orca/internal/agent"
)

// config is what Orca reads of the user's and the project's config.toml.
type config struct {
	Model     string `json:"model"`
	Effort    string `json:"model_reasoning_effort"`
	Summary   string `json:"model_reasoning_summary"`
	Workspace struct {
		Roots         []string `json:"writable_roots"`
		Network       bool     `json:"network_access"`
		ExcludeTmpdir bool     `json:"exclude_tmpdir_env_var"`
		ExcludeTmp    bool     `json:"exclude_slash_tmp"`
	} `json:"sandbox_workspace_write"`
}

type model struct {
	Model, DisplayName, Description string
	IsDefault                       bool
	DefaultReasoningEffort          string
	SupportedReasoningEfforts       []struct{ ReasoningEffort string }
}

func (m model) efforts() (efforts []string) {
	for _, supported := range m.SupportedReasoningEfforts {
		efforts = append(efforts, supported.ReasoningEffort)
	}
	return efforts
}

type skill struct {
	Name, Path, Description, ShortDescription string
	Enabled                                   bool
}

type skillQuery struct {
	Dirs []string `json:"cwds"`
}

type skillList struct{ Data []struct{ Skills []skill } }

// usable leaves out the skills that are off, and those whose name is taken.
func (l skillList) usable() (skills []skill) {
	taken := map[string]bool{"": true}
	for _, name := range commands {
		taken[name] = true
	}
	for _, folder := range l.Data {
		for _, skill := range folder.Skills {
			if skill.Enabled && !taken[skill.Name] {
				skills, taken[skill.Name] = append(skills, skill), true
			}
		}
	}
	return skills
}

// discover reads what Codex has. A chat can do without any of it.
func (s *session) discover(ctx context.Context) error {
	var configured struct{ Config config }
	var models struct{ Data []model }
	var skills skillList
	where := struct {
		Dir string `json:"cwd"`
	}{s.launch.Dir}
	err := cmp.Or(
		unlessRejected(s.conn.Call(ctx, "config/read", where, &configured)),
		unlessRejected(s.conn.Call(ctx, "model/list", struct{}{}, &models)),
		unlessRejected(s.conn.Call(ctx, "skills/list", skillQuery{[]string{s.launch.Dir}}, &skills)),
	)
	if err != nil {
		return err
	}
	return s.do(func() { s.config, s.models, s.skills = configured.Config, models.Data, skills.usable() })
}

func (s *session) reloadSkills() {
	request(s, "skills/list", skillQuery{[]string{s.launch.Dir}}, func(skills skillList, err error) {
		if err == nil && s.main.id != "" {
			s.skills = skills.usable()
			s.emit(agent.Offered{Offer: s.offer()})
		}
	})
}

func (s *session) model(id string) model {
	if i := slices.IndexFunc(s.models, func(m model) bool { return m.Model == id }); i >= 0 {
		return s.models[i]
	}
	return model{}
}

// defaultModel prefers the configured one, which the list knows nothing of.
func (s *session) defaultModel() string {
	if i := slices.IndexFunc(s.models, func(m model) bool { return m.IsDefault }); i >= 0 && s.config.Model == "" {
		return s.models[i].Model
	}
	return s.config.Model
}

func (s *session) offer() chat.Offer {
	offer := chat.Offer{Can: &chat.Abilities{Steer: true, Rewind: true, Images: true, Goals: true, StopTask: true}}
	for _, m := range s.models {
		offer.Models = append(offer.Models, chat.Model{ID: m.Model, Label: cmp.Or(m.DisplayName, m.Model), Description: m.Description, Efforts: m.efforts()})
	}
	if id := s.config.Model; id != "" && s.model(id).Model == "" { // another provider's
		offer.Models = slices.Insert(offer.Models, 0, chat.Model{ID: id, Label: id})
	}
	for _, m := range modes {
		offer.Modes = append(offer.Modes, chat.Mode{ID: m.id, Label: modeLabels[m.id], Access: m.access})
	}
	for _, name := range commands {
		offer.Commands = append(offer.Commands, chat.Command{Name: name})
	}
	for _, skill := range s.skills {
		offer.Commands = append(offer.Commands, chat.Command{Name: skill.Name, Description: cmp.Or(skill.ShortDescription, skill.Description)})
	}
	return offer
}
