package composer

import (
	"testing"
	"time"

	"fyne.io/fyne/v2"

	"orca/chat"
)

func TestMeterSaysOnlyWhatIsKnown(t *testing.T) {
	r := newRig(t)
	low, high := chat.Limit{Window: 7 * 24 * time.Hour, Used: 0.1}, chat.Limit{Used: 0.999}
	for want, record := range map[meterWords]chat.Record{
		{}: {Usage: chat.Usage{ContextUsed: 900}, Limits: []chat.Limit{low}},
		{"31% of context · $0.42", "31% · $0.42", "31%", false}:  {Usage: chat.Usage{ContextUsed: 62, ContextSize: 200, CostUSD: 0.4209}, Limits: []chat.Limit{low}},
		{"1% of context", "1%", "1%", false}:                     {Usage: chat.Usage{ContextUsed: 10, ContextSize: 200_000}},
		{"90% of context", "90%", "90%", true}:                   {Usage: chat.Usage{ContextUsed: 9, ContextSize: 10}},
		{"< $0.01", "< $0.01", "< $0.01", false}:                 {Usage: chat.Usage{CostUSD: 0.001}},
		{"$1.00 · 99% of the limit", "99% · $1.00", "99%", true}: {Usage: chat.Usage{CostUSD: 1}, Limits: []chat.Limit{low, high}},
	} {
		if got := describeMeter(r.Kit.Words, record, r.Now()); got != want {
			t.Errorf("%+v and %+v read %+v, want %+v", record.Usage, record.Limits, got, want)
		}
	}
}

func TestMeterOpensEveryLimitAndDropsOneThatHasReset(t *testing.T) {
	r, open := newRig(t), summary("one", chat.Idle)
	open.Usage = chat.Usage{ContextUsed: 50, ContextSize: 200}
	open.Limits = []chat.Limit{{Window: 5 * time.Hour, Used: 0.85, Resets: r.Now().Add(time.Hour)}, {Window: 7 * 24 * time.Hour, Used: 0.2}}
	r.Resize(fyne.NewSize(1000, 200))
	r.composer.SetSummary(open)
	r.Click("25% of context · 85% of the 5h limit")
	r.wantMenu("25% of context", "85% of the 5h limit", "20% of the 7d limit")

	r.Wait(time.Hour)
	if r.composer.Tick(); r.Button("25% of context") == nil {
		t.Errorf("after the reset it says %q", r.Texts())
	}
}
