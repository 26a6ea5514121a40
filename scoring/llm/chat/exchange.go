package chat

import (
	"bytes"
	"context"
	"encoding/json/v2"
	"errors"
	"io"
	"net/http"
	"strings"
	"time"

	"zhupi/scoring"
)

const maxReply = 1 << 20

// ErrUnusable is in the error for one request that the server turned down or
// answered with nonsense. The next request may fare better.
var ErrUnusable = errors.New("unusable")

// Unusable makes an error that is [ErrUnusable].
func Unusable(why scoring.Message) error { return tagged{why, ErrUnusable} }

// exchange sends one request, again while the server is unreachable or busy, and decodes the reply.
func (c *Client) exchange(ctx context.Context, method, path string, body []byte, reply any) error {
	limited, stop := context.WithTimeout(ctx, c.Timeout)
	defer stop()
	again, err := c.attempt(limited, method, path, body, reply)
	for _, pause := range c.Pauses {
		if !again {
			break
		}
		select {
		case <-time.After(pause):
			again, err = c.attempt(limited, method, path, body, reply)
		case <-limited.Done():
		}
	}
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	case limited.Err() != nil:
		return scoring.Say("%s gave no reply in %v", "%s 在 %v 内没有回复", c.base, c.Timeout)
	}
	return err
}

func (c *Client) attempt(ctx context.Context, method, path string, body []byte, reply any) (again bool, err error) {
	request, err := http.NewRequestWithContext(ctx, method, c.base.JoinPath(path).String(), bytes.NewReader(body))
	if err != nil {
		return false, err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := c.http.Do(request)
	if errors.Is(err, ErrNotAgreed) {
		return false, err
	} else if err != nil {
		return true, scoring.Say("%s cannot be reached (%v)", "无法连接 %s（%v）", c.base, errors.Unwrap(err))
	}
	defer response.Body.Close()
	received, err := io.ReadAll(io.LimitReader(response.Body, maxReply))
	if err != nil {
		return true, scoring.Say("%s broke off its reply", "%s 的回复中断了", c.base)
	}
	if response.StatusCode != http.StatusOK {
		err := scoring.Say("%s replied %s", "%s 回复：%s", c.base, strings.TrimSpace(response.Status+" "+complaint(received)))
		if response.StatusCode >= 500 || response.StatusCode == http.StatusTooManyRequests {
			return true, err
		}
		return false, Unusable(err)
	}
	if json.Unmarshal(received, reply, lenient) != nil {
		return false, c.notTheAPI()
	}
	return false, nil
}

func (c *Client) notTheAPI() error {
	return Unusable(scoring.Say("%s does not reply as the OpenAI chat API does", "%s 的回复不符合 OpenAI 对话接口", c.base))
}

// complaint is the start of the server's own account of an error.
func complaint(body []byte) string {
	var reply struct {
		Error any `json:"error"` // a string from LM Studio, and an object from the others
	}
	_ = json.Unmarshal(body, &reply)
	if object, ok := reply.Error.(map[string]any); ok {
		reply.Error = object["message"]
	}
	said, _ := reply.Error.(string)
	runes := []rune(strings.Join(strings.FieldsFunc(said, func(r rune) bool { return r <= ' ' }), " "))
	return string(runes[:min(len(runes), 200)])
}

// tagged is a message that errors.Is also finds to be of a kind.
type tagged struct {
	scoring.Message
	kind error
}

func (t tagged) Unwrap() []error { return []error{t.Message, t.kind} }
