package chat_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"zhupi/internal/testkit/chatmock"
	"zhupi/scoring"
	"zhupi/scoring/llm/chat"
)

var request = chat.Request{Messages: []chat.Message{{Role: "user", Content: "?"}}, Schema: []byte(`{}`)}

// serve gives a client of a server whose handler is told which request this is, from 1.
func serve(t *testing.T, model string, handle func(n int64, w http.ResponseWriter, r *http.Request)) (*chat.Client, *atomic.Int64) {
	t.Helper()
	var count atomic.Int64
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		handle(count.Add(1), w, r)
	}))
	t.Cleanup(server.Close)
	client, err := chat.New(chat.Options{URL: server.URL, Model: model})
	if err != nil {
		t.Fatal(err)
	}
	client.Pauses = []time.Duration{0, 0}
	return client, &count
}

func TestABusyServerIsTriedAgain(t *testing.T) {
	client, _ := serve(t, "m", func(n int64, w http.ResponseWriter, _ *http.Request) {
		if n < 3 {
			w.WriteHeader([]int{http.StatusServiceUnavailable, http.StatusTooManyRequests}[n-1])
			return
		}
		chatmock.Complete(w, "yes")
	})
	if reply, err := client.Ask(t.Context(), nil, request); err != nil || reply.Content != "yes" {
		t.Errorf("%v, %v", reply, err)
	}
}

func TestFailures(t *testing.T) {
	for name, c := range map[string]struct {
		status   int
		body     string
		requests int64 // for two questions
		says     string
	}{
		"broken, so left alone": {500, `{"error":"out of memory"}`, 3, "out of memory"},
		"refusing":              {400, `{"error":{"message":"context\nexceeded"}}`, 2, "context exceeded"},
		"a web page":            {200, "<html>", 2, "OpenAI"},
		"no choices":            {200, `{"choices":[]}`, 2, "OpenAI"},
		"endless":               {200, `{"x":"` + strings.Repeat("x", 2<<20) + `"}`, 2, "OpenAI"},
		"redirecting":           {307, "", 2, "307"},
	} {
		client, count := serve(t, "m", func(_ int64, w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Location", "/elsewhere")
			w.WriteHeader(c.status)
			fmt.Fprint(w, c.body)
		})
		for range 2 {
			if _, err := client.Ask(t.Context(), nil, request); err == nil || !strings.Contains(scoring.Explain(err, scoring.Chinese), c.says) {
				t.Errorf("%s: %v", name, err)
			}
		}
		if count.Load() != c.requests {
			t.Errorf("%s: %d requests, want %d", name, count.Load(), c.requests)
		}
	}
}

func TestASilentServerTimesOutOnce(t *testing.T) {
	client, count := serve(t, "m", func(_ int64, _ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	client.Timeout = 20 * time.Millisecond
	for range 2 {
		if _, err := client.Ask(t.Context(), nil, request); err == nil || !strings.Contains(err.Error(), "no reply") {
			t.Error(err)
		}
	}
	if count.Load() > 1 {
		t.Errorf("%d requests", count.Load())
	}
}

func TestCancellingEndsARequestAndIsNoOutage(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	client, _ := serve(t, "m", func(n int64, w http.ResponseWriter, r *http.Request) {
		if n == 1 {
			cancel()
			<-r.Context().Done()
		}
		chatmock.Complete(w, "yes")
	})
	if _, err := client.Ask(ctx, nil, request); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
	if _, err := client.Ask(t.Context(), nil, request); err != nil {
		t.Error(err)
	}
}

func TestAnUnnamedModelMustBeTheOnlyOneAndLocal(t *testing.T) {
	for list, says := range map[string]string{
		`[{"id":"b"},{"id":"a"}]`: "name one: a, b", `null`: "no model", `[{"id":"big:cloud"}]`: "not agreed",
	} {
		client, _ := serve(t, "", func(_ int64, w http.ResponseWriter, r *http.Request) {
			if r.URL.Path != "/v1/models" {
				t.Errorf("%s: asked %s", list, r.URL.Path)
			}
			fmt.Fprintf(w, `{"data":%s}`, list)
		})
		if _, err := client.Ask(t.Context(), nil, request); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%s: %v", list, err)
		}
	}
}
