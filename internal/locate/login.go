package locate

import (
	"context"
	"log/slog"
	"time"
)

const shellTimeout = 5 * time.Second

// Login returns this process's environment overlaid with that of the user's
// login shell, which knows the PATH that a dock or a launcher doesn't. A shell
// that fails or hangs is left out, and none is run when SHELL is unset.
//
// PATH ends with the usual install folders that exist, so that an agent found
// in one also finds its interpreter.
func Login(ctx context.Context) Environment {
	ctx, cancel := context.WithTimeout(ctx, shellTimeout)
	defer cancel()
	return Of(Inherited()).login(ctx)
}

func (e Environment) login(ctx context.Context) Environment {
	entries, err := e.askShell(ctx)
	if err != nil {
		slog.Warn("read the login shell's environment", "error", err)
	}
	// Some systems' start-up files replace PATH, so what was inherited is kept too.
	merged := e.overlaid(entries).withFolders(e.path())
	return merged.withFolders(merged.usualFolders())
}
