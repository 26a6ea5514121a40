//go:build !windows

package onnx

func searchBeside(string) error { return nil }
