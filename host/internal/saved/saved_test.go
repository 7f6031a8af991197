package saved

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"orca/chat"
)

func summary(i int, status chat.Status) chat.Summary {
	return chat.Summary{Record: chat.Record{ID: chat.ID(fmt.Sprint(i)), Listed: true}, Status: status, Preview: strings.Repeat("p", 2000)}
}

func TestListOfThousandsWaitsEvenForItsFirstWrite(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPace()
		defer p.end()
		p.size = 3 * bytesPerSecond / 2
		began := time.Now()
		if p.wait(); time.Since(began) != time.Second/2 {
			t.Errorf("it waited %s", time.Since(began))
		}
	})
}

func TestLongListIsWrittenAtAPaceAndInTheEndWhole(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const chats, changes, between = 300, 150, 20 * time.Millisecond
		dir := t.TempDir()
		f := Load(dir)
		for i := range chats {
			f.Put(summary(i, chat.Idle), chat.Point{})
		}
		time.Sleep(time.Minute)

		var written, size int64
		var last os.FileInfo
		for i := range changes {
			f.Put(summary(i, chat.Working), chat.Point{})
			synctest.Wait()
			now, err := os.Stat(f.path)
			if err != nil {
				t.Fatal(err)
			}
			if last == nil || now.Size() != last.Size() { // each change lengthens it
				written, size = written+now.Size(), now.Size()
			}
			if last = now; i == 0 && working(dir) != 1 {
				t.Error("the first change was not written at once")
			}
			time.Sleep(between)
		}
		if most := int64((changes*between+headStart).Seconds()*bytesPerSecond) + size; written > most {
			t.Errorf("%d changes wrote %d bytes, over %d", changes, written, most)
		}
		time.Sleep(time.Second)
		synctest.Wait()
		if got := working(dir); got != changes {
			t.Errorf("%d changes of %d are saved", got, changes)
		}

		quitting := time.Now()
		for i := changes; i < changes+5; i++ {
			f.Put(summary(i, chat.Working), chat.Point{})
			synctest.Wait()
		}
		if f.Close(); working(dir) != changes+5 || time.Since(quitting) > 0 {
			t.Errorf("closing took %s, and left %d changes saved", time.Since(quitting), working(dir))
		}
	})
}

func working(dir string) (count int) {
	for _, saved := range Load(dir).List() {
		if saved.Status == "" {
			count++
		}
	}
	return count
}
