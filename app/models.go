package app

import (
	"context"
	"sync"

	"zhupi/app/setup"
	"zhupi/scoring"
	"zhupi/scoring/combination"
	"zhupi/scoring/llm/chat"
)

// ModelChoices are the settings that choose models. Each zero value is the default.
type ModelChoices struct {
	Device     string  // "cpu" or "gpu"
	Checkpoint string  // a folder, or a Hugging Face name, for albert-cilin
	Threshold  float64 // the cosine that earns full marks under combination, until the teacher's marks refit it
	Judge      Judge
}

func (c ModelChoices) gpu() bool { return c.Device == "gpu" }

func (c ModelChoices) check() error {
	if c.Device != "" && c.Device != "cpu" && c.Device != "gpu" {
		return scoring.Say("The device is cpu or gpu, not %q", "设备应为 cpu 或 gpu，而不是“%s”", c.Device)
	}
	if err := c.Judge.Check(); err != nil {
		return err
	}
	if c.Threshold == 0 {
		return nil
	}
	_, err := combination.New(nil).WithThreshold(c.Threshold)
	return err
}

// Models is the runtime, the models and the methods made of them. Each loads at its first use.
type Models struct {
	// OnSetup, if set before any other use, hears of a set-up that a first run starts by itself.
	OnSetup func(SetupProgress)

	choices ModelChoices
	standIn scoring.Method
	judge   func() (*chat.Client, error) // one for all questions, which take turns
	warming sync.WaitGroup

	mu     sync.Mutex
	parts  *parts
	opened []*parts // those from before a set-up too, which open exams may still use
}

// NewModels gives models with no library, for a command that keeps nothing.
func NewModels(choices ModelChoices) (*Models, error) {
	return newModels(choices, nil), choices.check()
}

func newModels(choices ModelChoices, standIn scoring.Method) *Models {
	judge := sync.OnceValues(func() (*chat.Client, error) { return chat.New(choices.Judge.options()) })
	return &Models{choices: choices, standIn: standIn, judge: judge}
}

// Close frees the models. Nothing may be using them.
func (m *Models) Close() {
	m.warming.Wait()
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, p := range m.opened {
		p.close()
	}
	m.parts, m.opened = nil, nil
}

// Ready reports whether marking can start without [Models.SetUp]. Until it
// can, questions fail; [Exam.Resume] tries them again.
func (m *Models) Ready() bool { return m.standIn != nil || setup.Ready() }

// SetUp fetches what is missing or damaged, or takes it from a folder if one is
// named. It warns of each optional part that it could not get.
func (m *Models) SetUp(ctx context.Context, folder string, progress func(SetupProgress)) ([]scoring.Message, error) {
	files, err := setup.Run(ctx, m.setupOptions(folder, progress))
	if err == nil && m.choices.Checkpoint != "" && folder == "" {
		_, err = setup.Checkpoint(ctx, m.choices.Checkpoint, progress)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.parts = nil // what is read from now on uses what has just been installed
	return files.Warnings, err
}

func (m *Models) setupOptions(folder string, progress func(SetupProgress)) setup.Options {
	return setup.Options{From: folder, GPU: m.choices.gpu(), Progress: progress}
}

// ensure is the set-up of a first run on the command line, which asks nobody.
func (m *Models) ensure(ctx context.Context) ([]scoring.Message, error) {
	if m.standIn != nil {
		return nil, nil
	}
	files, err := setup.Ensure(ctx, m.setupOptions("", m.OnSetup))
	return files.Warnings, err
}

// Inspect checks every installed part, and says which device really reads. It takes a second or more.
func (m *Models) Inspect() []Fact {
	facts := setup.Inspect()
	if p, err := m.with(func(p *parts) (*parts, error) { return p, nil }); err == nil {
		device := p.encoder.Device()
		facts = append(facts, Fact{Title: scoring.Say("Device", "计算设备"), Version: device.Provider, Optional: true, Problem: device.Problem})
	}
	return facts
}

// Warnings says where what has been marking is not what was chosen.
func (m *Models) Warnings() []scoring.Message {
	m.mu.Lock()
	p := m.parts
	m.mu.Unlock()
	if p != nil && m.choices.gpu() {
		if problem := p.encoder.Device().Problem; problem != nil {
			return []scoring.Message{scoring.Say("%v", "%v", problem)}
		}
	}
	return nil
}

// warm loads a method beside other work, unless that could fetch a checkpoint. Whoever needs it meets any error again.
func (m *Models) warm(name string) {
	if m.choices.Checkpoint == "" {
		m.warming.Go(func() { _, _ = m.method(context.Background(), name) })
	}
}

func (m *Models) method(ctx context.Context, name string) (scoring.Method, error) {
	if m.standIn != nil {
		return m.standIn, nil
	}
	recipe, err := findMethod(name)
	if err != nil {
		return nil, err
	}
	if fallback := withoutModels(recipe.Name); fallback != nil && !setup.Ready() {
		return fallback, nil
	}
	return m.with(func(p *parts) (scoring.Method, error) {
		if p.methods[recipe.Name] == nil {
			method, err := recipe.build(ctx, p)
			if err != nil {
				return nil, err
			}
			p.methods[recipe.Name] = method
		}
		return p.methods[recipe.Name], nil
	})
}

// with lends the parts, opened if need be, to one caller at a time.
func (m *Models) with[T any](use func(*parts) (T, error)) (none T, err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.parts == nil {
		if !setup.Ready() {
			return none, scoring.Say("The marking models are not set up yet", "评分模型尚未安装")
		}
		files, err := setup.Ensure(context.Background(), m.setupOptions("", nil))
		if err != nil {
			return none, err
		}
		if m.parts, err = openParts(m.choices, files); err != nil {
			return none, err
		}
		m.opened = append(m.opened, m.parts)
	}
	return use(m.parts)
}
