// Package conformance is one suite of tests that every marking method passes.
// A new method joins it by a line in methods_test.go.
package conformance
