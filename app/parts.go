package app

import (
	"context"
	"io/fs"
	"os"
	"sync"

	"zhupi/app/setup"
	"zhupi/assets"
	"zhupi/scoring"
	"zhupi/scoring/albert"
	"zhupi/scoring/cilin"
	"zhupi/scoring/encoder"
)

// parts is what methods are made of. The lock of its Models guards it.
type parts struct {
	choices ModelChoices
	files   setup.Files
	encoder *encoder.Encoder
	lexicon func() (*cilin.Lexicon, error) // empty where Cilin is not installed
	alberts map[string]*albert.Model       // by checkpoint
	methods map[string]scoring.Method
}

func openParts(choices ModelChoices, files setup.Files) (*parts, error) {
	enc, err := encoder.Open(encoder.Options{Runtime: files.Runtime(), Folder: files.Path(setup.Encoder), Store: examStore{}, GPU: choices.gpu()})
	if err != nil {
		return nil, err
	}
	lexicon := sync.OnceValues(func() (*cilin.Lexicon, error) { return cilin.Load(files.Path(setup.Cilin)) })
	return &parts{choices, files, enc, lexicon, map[string]*albert.Model{}, map[string]scoring.Method{}}, nil
}

func (p *parts) close() {
	for _, model := range p.alberts {
		_ = model.Close()
	}
	_ = p.encoder.Close()
}

func (p *parts) shippedAlbert() (*albert.Model, error) { return p.albert("", assets.Albert()) }

// chosenAlbert is the teacher's checkpoint, or else Zhupi's own.
func (p *parts) chosenAlbert(ctx context.Context) (*albert.Model, error) {
	if p.choices.Checkpoint == "" {
		return p.shippedAlbert()
	}
	folder, err := setup.Checkpoint(ctx, p.choices.Checkpoint, nil)
	if err != nil {
		return nil, err
	}
	return p.albert(folder, os.DirFS(folder))
}

func (p *parts) albert(name string, files fs.FS) (*albert.Model, error) {
	if p.alberts[name] == nil {
		model, err := albert.Open(albert.Options{Files: files, Runtime: p.files.Runtime(), Encoder: p.encoder, Store: examStore{}})
		if err != nil {
			return nil, err
		}
		p.alberts[name] = model
	}
	return p.alberts[name], nil
}
