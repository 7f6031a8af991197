package hostpath

import "testing"

func TestPathsFollowTheRulesOfTheirOwnSystem(t *testing.T) {
	for _, c := range []struct{ path, base, dir, entered string }{
		{"/src/shop", "shop", "/src", "/src/shop/"},
		{`/src/a\b`, `a\b`, "/src", `/src/a\b/`},
		{"/", "/", "/", "/"},
		{`C:\src\shop`, "shop", `C:\src`, `C:\src\shop\`},
		{`C:\src`, "src", `C:\`, `C:\src\`},
		{`C:\`, `C:\`, `C:\`, `C:\`},
		{`\\nas\code\shop\`, "shop", `\\nas\code\`, `\\nas\code\shop\`},
	} {
		if base, dir, entered := Base(c.path), Dir(c.path), Entered(c.path); base != c.base || dir != c.dir || entered != c.entered {
			t.Errorf("%q has the name %q, is in %q and is entered as %q", c.path, base, dir, entered)
		}
	}
}

func TestANameIsResolvedAndFoundInItsFolder(t *testing.T) {
	for _, c := range []struct{ dir, name, resolved, within string }{
		{"/src/shop", "api/a.go", "/src/shop/api/a.go", "api/a.go"},
		{"/src/shop", "/src/shopping/a.go", "/src/shopping/a.go", ""},
		{"/src/shop", "/src/SHOP/a.go", "/src/SHOP/a.go", ""},
		{"/src/shop", "../a.go", "/src/a.go", ""},
		{"/src/shop", ".", "/src/shop", "."},
		{"/", "a.go", "/a.go", "a.go"},
		{`C:\src\shop`, "api/a.go", `C:\src\shop\api\a.go`, `api\a.go`},
		{`C:\src\shop`, `..\a.go`, `C:\src\a.go`, ""},
		{`C:\src\shop`, "c:/SRC/shop/a.go", "c:/SRC/shop/a.go", "a.go"},
		{`C:\src\shop`, `D:\src\shop\a.go`, `D:\src\shop\a.go`, ""},
	} {
		resolved := Resolve(c.dir, c.name)
		if within, inside := Within(c.dir, resolved); resolved != c.resolved || within != c.within || inside != (c.within != "") {
			t.Errorf("%q in %q is %q, and from there %q", c.name, c.dir, resolved, within)
		}
	}
}
