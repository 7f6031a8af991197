package journal

import (
	"strconv"
	"strings"
	"testing"

	"orca/chat"
)

func fill(t testing.TB, j *Journal, items int, text func(int) string) {
	t.Helper()
	write(t, j, func(tx *Tx) {
		for i := range items {
			tx.Add("", reply(chat.Done, text(i)))
		}
	})
}

func TestPagesWalkBackFromTheEnd(t *testing.T) {
	j := openWithChat(t)
	fill(t, j, 7, strconv.Itoa)
	var got []string
	for at := chat.End; at != 0; {
		page := readPage(t, j, chat.Range{At: at, Before: 3}).Page
		for _, item := range page.Items {
			got = append(got, item.Text)
		}
		got, at = append(got, "|"), page.From
	}
	if joined := strings.Join(got, ""); joined != "456|123|0|" {
		t.Errorf("the pages are %s", joined)
	}
}

func TestSnapshotHoldsOpenItemsFromBeforeItsPage(t *testing.T) {
	j := openWithChat(t)
	write(t, j, func(tx *Tx) { tx.Append(tx.Add("", reply(chat.Running, "still ")), "open") })
	fill(t, j, 100, strconv.Itoa)
	update := readPage(t, j, chat.Range{At: chat.End, Before: 2})
	if len(update.Page.Items) != 2 || len(update.Open) != 1 || update.Open[0].Text != "still open" {
		t.Errorf("the snapshot is %+v", update)
	}
}

func TestReaderFarBehindStartsAfresh(t *testing.T) {
	j := openWithChat(t)
	since := readPage(t, j, everything).Point
	fill(t, j, mostRowsBehind+1, strconv.Itoa)
	update, err := j.Read(t.Context(), testChat, since, nil, chat.Range{At: chat.End, Before: 5})
	must(t, err)
	if !update.Fresh || len(update.Rows) != 0 || len(update.Page.Items) != 5 {
		t.Errorf("fresh %t with %d rows", update.Fresh, len(update.Rows))
	}
}

func TestLongOutputRidesAsAPreviewAndIsReadWhole(t *testing.T) {
	j := openWithChat(t)
	output := "head" + strings.Repeat("é", 1<<20) + "tail"
	write(t, j, func(tx *Tx) { tx.Add("", chat.Item{Kind: chat.KindTool, State: chat.Done, Text: output}) })

	short := readPage(t, j, everything).Page.Items[0]
	if !short.Clipped || len(short.Text) > previewBytes || !strings.HasPrefix(short.Text, "head") || !strings.HasSuffix(short.Text, "tail") {
		t.Errorf("the preview has %d bytes", len(short.Text))
	}
	whole, err := j.Whole(t.Context(), testChat, short.Position)
	if err != nil || whole.Clipped || whole.Text != output {
		t.Errorf("the whole has %d bytes: %v", len(whole.Text), err)
	}
}

func TestUnreadableRowSpoilsOneItem(t *testing.T) {
	j := openWithChat(t)
	fill(t, j, 3, strconv.Itoa)
	tamper(t, j.path, "UPDATE rows SET body=x'00ff' WHERE position=2")
	items := readPage(t, j, everything).Page.Items
	if len(items) != 3 || items[1].Kind != chat.KindUnreadable || items[2].Text != "2" {
		t.Errorf("the history is %+v", items)
	}
}

func TestUnknownKindsAndFieldsSurviveARevision(t *testing.T) {
	j := openWithChat(t)
	fill(t, j, 1, strconv.Itoa)
	tamper(t, j.path, `UPDATE rows SET body=CAST('{"kind":"poll","state":"running","votes":3,"tool":{"action":"run","shell":"zsh"}}' AS BLOB)`)
	var body string
	write(t, j, func(tx *Tx) {
		item, _ := tx.Item(1)
		item.State = chat.Done
		tx.Revise(item)
		tx.history.get([]any{&body}, "SELECT body FROM rows")
	})
	if want := `{"kind":"poll","state":"completed","tool":{"action":"run","shell":"zsh"},"votes":3}`; body != want {
		t.Errorf("stored %s", body)
	}
}
