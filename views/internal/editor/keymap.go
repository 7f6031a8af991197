package editor

import (
	"maps"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
)

const (
	shift   = fyne.KeyModifierShift
	control = fyne.KeyModifierControl
	option  = fyne.KeyModifierAlt
	cmd     = fyne.KeyModifierSuper
)

type chord struct {
	key       fyne.KeyName
	modifiers fyne.KeyModifier
}

type keymap map[chord]action

// find lets Shift join any chord that isn't a letter's, as those are the app's.
func (m keymap) find(c chord) action {
	if do, ok := m[c]; ok || len(c.key) == 1 {
		return do
	}
	return m[chord{c.key, c.modifiers &^ shift}]
}

func keymapFor(system string) keymap {
	m := keymap{
		{fyne.KeyLeft, 0}:      sideways(false, stepBack, stepForward),
		{fyne.KeyRight, 0}:     sideways(true, stepBack, stepForward),
		{fyne.KeyUp, 0}:        byRow(-1),
		{fyne.KeyDown, 0}:      byRow(1),
		{fyne.KeyPageUp, 0}:    byPage(-1),
		{fyne.KeyPageDown, 0}:  byPage(1),
		{fyne.KeyHome, 0}:      move(rowStart),
		{fyne.KeyEnd, 0}:       move(rowEnd),
		{fyne.KeyBackspace, 0}: erase(previousGrapheme, erasing),
		{fyne.KeyDelete, 0}:    erase(nextGrapheme, erasing),
		{fyne.KeyReturn, 0}:    breakLine,
		{fyne.KeyEnter, 0}:     breakLine,
		{desktop.KeyMenu, 0}:   menuAtCaret,
		{fyne.KeyF10, shift}:   menuAtCaret,
	}
	switch system {
	case "darwin":
		maps.Copy(m, macKeys())
	case "windows":
		maps.Copy(m, controlKeys(nextWordStart))
	default:
		maps.Copy(m, controlKeys(wordEnd))
	}
	return m
}

func controlKeys(wordForward motion) keymap {
	return keymap{
		{fyne.KeyLeft, control}:              sideways(false, move(wordStart), move(wordForward)),
		{fyne.KeyRight, control}:             sideways(true, move(wordStart), move(wordForward)),
		{fyne.KeyUp, control}:                move(lineUp),
		{fyne.KeyDown, control}:              move(lineDown),
		{fyne.KeyHome, control}:              move(textStart),
		{fyne.KeyEnd, control}:               move(textEnd),
		{fyne.KeyBackspace, control}:         erase(wordStart, command),
		{fyne.KeyDelete, control}:            erase(wordForward, command),
		{fyne.KeyBackspace, control | shift}: erase(rowStart, command),
		{fyne.KeyDelete, control | shift}:    erase(rowEnd, command),
		{fyne.KeyZ, control | shift}:         redo,
	}
}

func macKeys() keymap {
	return keymap{
		{fyne.KeyLeft, option}:      sideways(false, move(wordStart), move(wordEnd)),
		{fyne.KeyRight, option}:     sideways(true, move(wordStart), move(wordEnd)),
		{fyne.KeyUp, option}:        move(lineUp),
		{fyne.KeyDown, option}:      move(lineDown),
		{fyne.KeyLeft, cmd}:         sideways(false, move(rowStart), move(rowEnd)),
		{fyne.KeyRight, cmd}:        sideways(true, move(rowStart), move(rowEnd)),
		{fyne.KeyUp, cmd}:           move(textStart),
		{fyne.KeyDown, cmd}:         move(textEnd),
		{fyne.KeyHome, 0}:           move(textStart),
		{fyne.KeyEnd, 0}:            move(textEnd),
		{fyne.KeyBackspace, option}: erase(wordStart, command),
		{fyne.KeyDelete, option}:    erase(wordEnd, command),
		{fyne.KeyBackspace, cmd}:    erase(rowStart, command),
		{fyne.KeyDelete, cmd}:       erase(rowEnd, command),
		{fyne.KeyZ, cmd | shift}:    redo,
		{fyne.KeyA, control}:        move(lineStart),
		{fyne.KeyE, control}:        move(lineEnd),
		{fyne.KeyB, control}:        stepBack,
		{fyne.KeyF, control}:        stepForward,
		{fyne.KeyP, control}:        byRow(-1),
		{fyne.KeyN, control}:        byRow(1),
		{fyne.KeyH, control}:        erase(previousGrapheme, erasing),
		{fyne.KeyD, control}:        erase(nextGrapheme, erasing),
		{fyne.KeyK, control}:        erase(restOfLine, command),
	}
}

func redo(e *Editor, _ bool) { e.Redo() }

func breakLine(e *Editor, _ bool) {
	if !e.config.SingleLine {
		e.typeText("\n")
	}
}
