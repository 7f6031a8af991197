//go:build unix

package api

import (
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"orca/chat"
)

func eachProfile(t *testing.T, test func(r *rig, socket string)) {
	for name, folder := range map[string]string{"short": "p", "long": strings.Repeat("深い folder ", 10) + "/" + strings.Repeat("x", 100)} {
		t.Run(name, func(t *testing.T) {
			r := newRigIn(t, filepath.Join(t.TempDir(), folder), Options{})
			place, err := placeOf(r.profile)
			r.must(err)
			socket, err := place.find()
			r.must(err)
			test(r, socket)
		})
	}
}

func TestSocketIsItsOwnersAloneAndGoesWithTheServer(t *testing.T) {
	eachProfile(t, func(r *rig, socket string) {
		for path, want := range map[string]os.FileMode{socket: os.ModeSocket | 0o600, filepath.Dir(socket): os.ModeDir | 0o700} {
			if info, err := os.Lstat(path); err != nil || info.Mode() != want {
				r.Errorf("%s is %v (%v), want %v", path, info, err, want)
			}
		}
		r.quit()
		left, _ := filepath.Glob(filepath.Join(r.profile, socketName+"*"))
		if _, err := os.Lstat(socket); err == nil || len(left) > 0 {
			r.Errorf("the socket or %q is left", left)
		}
	})
}

func TestEveryNameOfAProfileFindsItsHostAndACopyDoesNot(t *testing.T) {
	eachProfile(t, func(r *rig, _ string) {
		link, copied := filepath.Join(r.TempDir(), "link"), r.profile+" copy"
		r.must(os.Symlink(r.profile, link))
		_, err := NewClient(link).Version(r.ctx)
		r.must(err)

		pointer, _ := os.ReadFile(filepath.Join(r.profile, pointerName))
		r.must(os.Mkdir(copied, 0o700))
		r.must(os.WriteFile(filepath.Join(copied, pointerName), pointer, 0o600))
		_, err = NewClient(copied).Version(r.ctx)
		r.wantRefusal(err, chat.HostAbsent)
	})
}

func TestSocketOfADeadHostMeansNoHostAndIsReplaced(t *testing.T) {
	eachProfile(t, func(r *rig, _ string) {
		r.quit()
		place, _ := placeOf(r.profile)
		dead, err := place.listen()
		r.must(err)
		dead.(*net.UnixListener).SetUnlinkOnClose(false)
		r.must(dead.Close())
		_, err = r.client.Version(r.ctx)
		r.wantRefusal(err, chat.HostAbsent)

		r.serve(Options{})
		_, err = r.client.Version(r.ctx)
		r.must(err)
	})
}

func TestHostThatHangsUpIsLostNotAbsent(t *testing.T) {
	r := newRig(t)
	r.quit()
	place, _ := placeOf(r.profile)
	dying, err := place.listen()
	r.must(err)
	defer place.clear()
	defer dying.Close()
	go func() {
		if conn, err := dying.Accept(); err == nil {
			_, _ = conn.Read(make([]byte, 1))
			conn.Close()
		}
	}()
	r.wantRefusal(r.client.Send(r.ctx, "id", "", chat.Content{Text: "hello"}), chat.HostLost)
}

func TestClientCreatesNoProfile(t *testing.T) {
	profile := filepath.Join(t.TempDir(), "none")
	_, err := NewClient(profile).Version(t.Context())
	if _, missing := os.Stat(profile); missing == nil || chat.RefusalOf(err).Reason != chat.HostAbsent {
		t.Errorf("got %v, and %v for the folder", err, missing)
	}
}

func TestRequestBetweenHostsIsNeverInDoubt(t *testing.T) {
	r := newRig(t)
	for range 20 {
		_, err := r.client.Version(r.ctx)
		r.must(err)
		r.quit()
		_, err = r.client.Version(r.ctx)
		r.wantRefusal(err, chat.HostAbsent)
		r.serve(Options{})
	}
}
