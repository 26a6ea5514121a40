package scoring

import (
	"errors"
	"fmt"
)

// Language is a language of the interface and the exports.
type Language string

// The languages that every message has.
const (
	English Language = "en"
	Chinese Language = "zh"
)

// Message is something said to the teacher. It carries both languages, so
// that nothing can be left untranslated, and it serves as an error.
type Message struct {
	english, chinese string
	args             []any
}

// Say makes a message from two fmt formats over the same arguments. An
// argument that is a Message, or an error, is shown in the same language.
func Say(english, chinese string, args ...any) Message {
	return Message{english, chinese, args}
}

// In writes the message in one language.
func (m Message) In(language Language) string {
	format := m.english
	if language == Chinese {
		format = m.chinese
	}
	if len(m.args) == 0 {
		return format
	}
	args := make([]any, len(m.args))
	for i, arg := range m.args {
		args[i] = arg
		if err, ok := arg.(error); ok {
			args[i] = Explain(err, language)
		}
	}
	return fmt.Sprintf(format, args...)
}

func (m Message) Error() string { return m.In(English) }

// Unwrap gives the errors among the arguments, for errors.Is.
func (m Message) Unwrap() []error {
	var causes []error
	for _, arg := range m.args {
		if err, ok := arg.(error); ok {
			causes = append(causes, err)
		}
	}
	return causes
}

// Explain writes any error for the teacher: in their language if it holds a Message.
func Explain(err error, language Language) string {
	if message, ok := errors.AsType[Message](err); ok {
		return message.In(language)
	}
	return err.Error()
}
