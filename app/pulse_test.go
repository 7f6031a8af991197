package app

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestTicksFollowChangesAndAreRareWithoutThem(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPulse()
		for _, c := range []struct{ change, tick time.Duration }{
			{0, quickTick}, {quickTick / 2, quickTick}, {2 * quickTick, 2 * quickTick}, {time.Hour, slowTick},
		} {
			began, change := time.Now(), time.AfterFunc(c.change, p.stir)
			if due := p.await(t.Context(), began); !due || time.Since(began) != c.tick {
				t.Errorf("with a change after %s, the tick came after %s", c.change, time.Since(began))
			}
			change.Stop()
		}
	})
}

func TestATicksOwnTimeDoesNotPutOffTheNext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, began := newPulse(), time.Now()
		time.Sleep(frameTime)
		p.stir()
		if p.await(t.Context(), began); time.Since(began) != quickTick {
			t.Errorf("the next tick came after %s", time.Since(began))
		}
	})
}
