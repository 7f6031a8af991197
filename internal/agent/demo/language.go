package demo

import (
	"path/filepath"
	"strings"
)

// language is a kind of file. The zero value is any that isn't listed.
type language struct {
	name  string
	fence string // its name on a code block; empty for what is never quoted
}

var languages = map[string]language{
	".c": {"C", "c"}, ".h": {"C", "c"}, ".cc": {"C++", "cpp"}, ".cpp": {"C++", "cpp"}, ".cs": {"C#", "csharp"},
	".css": {"CSS", "css"}, ".dart": {"Dart", "dart"}, ".ex": {"Elixir", "elixir"}, ".go": {"Go", "go"},
	".html": {"HTML", "html"}, ".java": {"Java", "java"}, ".js": {"JavaScript", "javascript"},
	".jsx": {"JavaScript", "javascript"}, ".mjs": {"JavaScript", "javascript"}, ".kt": {"Kotlin", "kotlin"},
	".lua": {"Lua", "lua"}, ".php": {"PHP", "php"}, ".py": {"Python", "python"}, ".rb": {"Ruby", "ruby"},
	".rs": {"Rust", "rust"}, ".scala": {"Scala", "scala"}, ".sh": {"Shell", "bash"}, ".swift": {"Swift", "swift"},
	".ts": {"TypeScript", "typescript"}, ".tsx": {"TypeScript", "typescript"}, ".vue": {"Vue", "vue"}, ".zig": {"Zig", "zig"},

	".csv": {name: "CSV"}, ".json": {name: "JSON"}, ".md": {name: "Markdown"}, ".pdf": {name: "PDF"},
	".sql": {name: "SQL"}, ".toml": {name: "TOML"}, ".xml": {name: "XML"}, ".yaml": {name: "YAML"}, ".yml": {name: "YAML"},
}

func languageOf(path string) language { return languages[strings.ToLower(filepath.Ext(path))] }
