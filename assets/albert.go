package assets

import (
	"embed"
	"io/fs"
)

//go:embed albert/config.json albert/model.safetensors
var albertFolder embed.FS

// Albert is the pair classifier that recipes/albert trains. albert/README.md is its model card.
func Albert() fs.FS {
	files, _ := fs.Sub(albertFolder, "albert") // fails only on a malformed name
	return files
}
