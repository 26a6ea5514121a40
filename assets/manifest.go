// Package assets holds the files that are embedded in the program.
package assets

import _ "embed"

// Manifest lists, as JSON, the files that set-up fetches, each with its SHA-256.
//
//go:embed manifest.json
var Manifest []byte
