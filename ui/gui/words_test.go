package gui

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"github.com/go-text/typesetting/font"

	"zhupi/assets"
)

// The heading font is cut down, and a character that it lacks would be drawn as a box.
func TestTheHeadingFontHasEveryCharacterOfTheInterface(t *testing.T) {
	face, err := font.ParseTTF(bytes.NewReader(assets.HeadingFont))
	if err != nil {
		t.Fatal(err)
	}
	own, _ := filepath.Glob("*.go")
	below, _ := filepath.Glob("*/*.go")
	for _, path := range append(own, below...) {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			literal, ok := node.(*ast.BasicLit)
			if !ok || literal.Kind != token.STRING || strings.HasSuffix(path, "_test.go") {
				continue
			}
			text, _ := strconv.Unquote(literal.Value)
			for _, letter := range text {
				if _, has := face.NominalGlyph(letter); !has && unicode.IsPrint(letter) {
					t.Errorf("%s: %q in %q", path, letter, text)
				}
			}
		}
	}
}
