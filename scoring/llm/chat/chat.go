// Package chat is a client for the part of the OpenAI chat API that Ollama,
// llama.cpp and LM Studio share. It talks only to this machine unless told otherwise.
package chat

import (
	"context"
	"crypto/sha256"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"zhupi/scoring"
)

// A reply that max_tokens cuts short may end inside a character.
var lenient = jsontext.AllowInvalidUTF8(true)

// Client asks one model, a request at a time. It is safe for concurrent use.
type Client struct {
	Timeout time.Duration   // for a request with all its tries
	Pauses  []time.Duration // before each try after the first

	options Options
	base    *url.URL
	http    *http.Client

	turn   chan struct{} // its holder may use the fields below
	model  string
	outage error
	rested time.Time // until then, outage is the reply to everything
}

// New checks the options, and connects to nothing.
func New(options Options) (*Client, error) {
	base, err := options.base()
	if err != nil {
		return nil, err
	}
	return &Client{
		Timeout: 2 * time.Minute, Pauses: []time.Duration{250 * time.Millisecond, time.Second},
		options: options, base: base, http: options.httpClient(), turn: make(chan struct{}, 1), model: options.Model,
	}, nil
}

// Message is one turn of a conversation.
type Message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

// Request asks for one sample of JSON.
type Request struct {
	Messages  []Message
	Schema    jsontext.Value
	MaxTokens int
	Seed      int
}

// Reply is what the model wrote, and how long it took when it was first asked.
type Reply struct {
	Content      string
	Milliseconds int64
}

// Key names a request to one model at one address.
type Key [sha256.Size]byte

// Cache keeps replies.
type Cache interface {
	Get(key Key) []byte // nil if there is none
	Put(key Key, reply []byte)
}

// Models lists the server's models by name.
func (c *Client) Models(ctx context.Context) ([]string, error) {
	var list struct {
		Data []struct {
			ID string `json:"id"`
		} `json:"data"`
	}
	if err := c.exchange(ctx, http.MethodGet, "models", nil, &list); err != nil {
		return nil, err
	}
	var names []string
	for _, model := range list.Data {
		names = append(names, model.ID)
	}
	if names == nil {
		return nil, scoring.Say("%s has no model", "%s 没有可用的模型", c.base)
	}
	slices.Sort(names)
	return names, nil
}

// Ask gives the reply from the cache, which may be nil, or else from the model.
func (c *Client) Ask(ctx context.Context, cache Cache, request Request) (reply Reply, err error) {
	select {
	case c.turn <- struct{}{}:
		defer func() { <-c.turn }()
	case <-ctx.Done():
		return reply, ctx.Err()
	}
	if c.model == "" {
		if err := c.unlessResting(ctx, c.findModel); err != nil {
			return reply, err
		}
	}
	body, err := c.body(request)
	if err != nil {
		return reply, err
	}
	key := Key(sha256.Sum256(append([]byte(c.base.String()+"\n"), body...)))
	if cache != nil && json.Unmarshal(cache.Get(key), &reply) == nil {
		return reply, nil
	}
	start := time.Now()
	err = c.unlessResting(ctx, func(ctx context.Context) (err error) {
		reply.Content, err = c.complete(ctx, body)
		return err
	})
	reply.Milliseconds = time.Since(start).Milliseconds()
	if err == nil && cache != nil {
		kept, _ := json.Marshal(reply, lenient)
		cache.Put(key, kept)
	}
	return reply, err
}

// unlessResting leaves a server that has failed alone for a while, so that an
// exam of sixty questions does not wait for it sixty times.
func (c *Client) unlessResting(ctx context.Context, use func(context.Context) error) error {
	start := time.Now()
	if start.Before(c.rested) {
		return c.outage
	}
	err := use(ctx)
	if err != nil && ctx.Err() == nil && !errors.Is(err, ErrUnusable) {
		c.outage, c.rested = err, time.Now().Add(5*max(time.Since(start), time.Second))
	}
	return err
}

func (c *Client) findModel(ctx context.Context) error {
	names, err := c.Models(ctx)
	if err != nil {
		return err
	}
	if len(names) > 1 {
		return scoring.Say("%s has several models, so name one: %s", "%s 有多个模型，请指定其中一个：%s", c.base, strings.Join(names, ", "))
	}
	if err := c.options.checkModel(names[0]); err != nil {
		return err
	}
	c.model = names[0]
	return nil
}

func (c *Client) body(request Request) ([]byte, error) {
	return json.Marshal(map[string]any{
		"model": c.model, "messages": request.Messages, "stream": false,
		"temperature": 0.7, "seed": request.Seed, "max_tokens": request.MaxTokens,
		"reasoning_effort": "none", // or a thinking model spends max_tokens before it replies
		"response_format": map[string]any{
			"type": "json_schema", "json_schema": map[string]any{"name": "judgement", "strict": true, "schema": request.Schema},
		},
	}, json.Deterministic(true), lenient)
}

func (c *Client) complete(ctx context.Context, body []byte) (string, error) {
	var completion struct {
		Choices []struct {
			Message Message `json:"message"`
		} `json:"choices"`
	}
	if err := c.exchange(ctx, http.MethodPost, "chat/completions", body, &completion); err != nil {
		return "", err
	}
	if len(completion.Choices) == 0 {
		return "", c.notTheAPI()
	}
	return completion.Choices[0].Message.Content, nil
}
