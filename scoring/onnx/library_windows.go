package onnx

import (
	"path/filepath"

	"golang.org/x/sys/windows"
)

// searchBeside lets the runtime find its own DirectML.dll before the system's older one.
func searchBeside(library string) error { return windows.SetDllDirectory(filepath.Dir(library)) }
