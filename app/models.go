package app

import (
	"context"
	"sync"

	"zhupi/app/setup"
	"zhupi/scoring"
	"zhupi/scoring/encoder"
)

// ModelChoices are the settings that choose models. Each zero value is the default.
type ModelChoices struct {
	Device     string // "cpu" or "gpu"
	Checkpoint string // a folder, or a Hugging Face name, for albert-cilin
}

func (c ModelChoices) check() error {
	if c.Device != "" && c.Device != "cpu" && c.Device != "gpu" {
		return scoring.Say("The device is cpu or gpu, not %q", "设备应为 cpu 或 gpu，而不是“%s”", c.Device)
	}
	return nil
}

// Models is the runtime, the models and the methods made of them. Each loads at its first use.
type Models struct {
	// OnSetup, if set before any other use, hears of a set-up that a first run starts by itself.
	OnSetup func(SetupProgress)

	choices ModelChoices
	standIn scoring.Method
	warming sync.WaitGroup

	mu      sync.Mutex
	parts   *parts
	methods map[string]scoring.Method
}

// NewModels gives models with no library, for a command that keeps nothing.
func NewModels(choices ModelChoices) (*Models, error) {
	return newModels(choices, nil), choices.check()
}

func newModels(choices ModelChoices, standIn scoring.Method) *Models {
	return &Models{choices: choices, standIn: standIn, methods: map[string]scoring.Method{}}
}

// Close frees the models. Nothing may be using them.
func (m *Models) Close() {
	m.warming.Wait()
	if m.parts != nil {
		m.parts.close()
	}
}

// Ready reports whether marking can start without [Models.SetUp]. Until it
// can, questions fail; [Exam.Resume] tries them again.
func (m *Models) Ready() bool { return m.standIn != nil || setup.Ready() }

// SetUp fetches what is missing or damaged, or takes it from a folder if one is
// named. It warns of each optional part that it could not get.
func (m *Models) SetUp(ctx context.Context, folder string, progress func(SetupProgress)) ([]scoring.Message, error) {
	files, err := setup.Run(ctx, m.setupOptions(folder, progress))
	return files.Warnings, err
}

func (m *Models) setupOptions(folder string, progress func(SetupProgress)) setup.Options {
	return setup.Options{From: folder, Progress: progress}
}

// ensure is the set-up of a first run on the command line, which asks nobody.
func (m *Models) ensure(ctx context.Context) ([]scoring.Message, error) {
	if m.standIn != nil {
		return nil, nil
	}
	files, err := setup.Ensure(ctx, m.setupOptions("", m.OnSetup))
	return files.Warnings, err
}

// Inspect checks every installed part. It takes about a second.
func (m *Models) Inspect() []Fact { return setup.Inspect() }

// warm loads a method beside other work. Whoever needs it meets any error again.
func (m *Models) warm(name string) { m.warming.Go(func() { _, _ = m.method(name) }) }

func (m *Models) method(name string) (method scoring.Method, err error) {
	if m.standIn != nil {
		return m.standIn, nil
	}
	recipe, err := findMethod(name)
	if err != nil {
		return nil, err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.methods[recipe.Name] == nil {
		if err := m.load(); err != nil {
			return nil, err
		}
		if method, err = recipe.build(m.parts); err != nil {
			return nil, err
		}
		m.methods[recipe.Name] = method
	}
	return m.methods[recipe.Name], nil
}

func (m *Models) load() error {
	if m.parts != nil {
		return nil
	}
	if !setup.Ready() {
		return scoring.Say("The marking models are not set up yet", "评分模型尚未安装")
	}
	files, err := setup.Ensure(context.Background(), setup.Options{})
	if err != nil {
		return err
	}
	enc, err := encoder.Open(encoder.Options{Runtime: files.Runtime(), Folder: files.Path(setup.Encoder), Store: examStore{}})
	if err == nil {
		m.parts = newParts(m.choices, files, enc)
	}
	return err
}

// warnings says where what is in use is not what was chosen.
func (m *Models) warnings() []scoring.Message { return nil }
