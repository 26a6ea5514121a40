package setup

import (
	"path/filepath"

	"zhupi/scoring"
)

// Fact is the state of one part, for `zhupi doctor`.
type Fact struct {
	Name     Name
	Title    scoring.Message
	Version  string
	Path     string // empty if the part is absent
	Optional bool
	Problem  error // nil if the part is sound
}

// Inspect checks every part's hashes and loads the runtime. It fetches and changes nothing.
func Inspect() []Fact {
	var facts []Fact
	files := Files{paths: map[Name]string{}}
	for _, p := range wanted(false) {
		fact := inspect(p)
		if facts = append(facts, fact); fact.Problem == nil {
			files.paths[p.Name] = fact.Path
		}
	}
	if runtime := files.Runtime(); runtime != "" {
		inUse := Fact{Name: "loaded", Title: scoring.Say("the runtime in use", "正在使用的运行库"), Path: string(runtime)}
		inUse.Version, inUse.Problem = runtime.Version()
		facts = append(facts, inUse)
	}
	return facts
}

func inspect(p part) Fact {
	fact := Fact{Name: p.Name, Title: p.title(), Version: p.Folder, Optional: p.Optional, Problem: p.notInstalled()}
	for _, folder := range places(p) {
		if !exists(folder) {
			continue
		}
		fact.Path = filepath.Join(folder, p.entry())
		if err := p.check(folder, byHash); err != nil {
			fact.Problem = scoring.Say("%v; run `zhupi setup` to repair it", "%v；请运行 `zhupi setup` 修复", err)
			continue
		}
		fact.Problem = nil
		break
	}
	return fact
}
