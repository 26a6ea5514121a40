// Package chatmock is a language model's server on loopback, whose judgements a test supplies.
package chatmock

import (
	"encoding/json/v2"
	"fmt"
	"hash/fnv"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"
)

// Model is the one model that the server lists.
const Model = "mock"

// Request is what the server was asked.
type Request struct {
	Body   string
	Answer string
	Seed   int
	Points int // how many the schema asks about; none for an essay
}

// Server records its requests. Close it after use.
type Server struct {
	*httptest.Server
	mu       sync.Mutex
	requests []Request
}

// New starts a server whose model writes what reply gives.
func New(reply func(Request) string) *Server {
	s := &Server{}
	routes := http.NewServeMux()
	routes.HandleFunc("GET /v1/models", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `{"object":"list","data":[{"id":%q}]}`, Model)
	})
	routes.HandleFunc("POST /v1/chat/completions", func(w http.ResponseWriter, r *http.Request) {
		request, err := parse(r.Body)
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		s.mu.Lock()
		s.requests = append(s.requests, request)
		s.mu.Unlock()
		Complete(w, reply(request))
	})
	s.Server = httptest.NewServer(routes)
	return s
}

// Complete writes a chat completion.
func Complete(w io.Writer, content string) {
	fmt.Fprintf(w, `{"choices":[{"index":0,"finish_reason":"stop","message":{"role":"assistant","content":%s}}]}`, quote(content))
}

// Requests lists the completions asked for so far.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.requests
}

func parse(body io.Reader) (Request, error) {
	raw, err := io.ReadAll(body)
	if err != nil {
		return Request{}, err
	}
	var asked struct {
		Seed           int
		Messages       [2]struct{ Content string }
		ResponseFormat struct {
			JSONSchema struct{ Schema struct{ Required []string } }
		}
	}
	var user struct{ Answer string }
	if err := json.Unmarshal(raw, &asked, json.MatchCaseInsensitiveNames(true)); err != nil {
		return Request{}, err
	}
	err = json.Unmarshal([]byte(asked.Messages[1].Content), &user, json.MatchCaseInsensitiveNames(true))
	request := Request{Body: string(raw), Answer: user.Answer, Seed: asked.Seed}
	request.Points, _ = strconv.Atoi(asked.ResponseFormat.JSONSchema.Schema.Required[len(asked.ResponseFormat.JSONSchema.Schema.Required)-1])
	return request, err
}

func quote(s string) []byte {
	quoted, _ := json.Marshal(s)
	return quoted
}

// Verdicts is a reply on each point, all with one quotation.
func (r Request) Verdicts(quotation string, made func(point int) bool) string {
	verdicts := make([]string, r.Points)
	for i := range verdicts {
		verdicts[i] = fmt.Sprintf(`"%d":{"evidence":%s,"made":%t}`, i+1, quote(quotation), made(i))
	}
	return "{" + strings.Join(verdicts, ",") + "}"
}

// Scores is a reply on an essay, with one quotation and one score for every dimension.
func Scores(quotation string, score int) string {
	const each = `{"output":%[1]s,"vocabulary":%[1]s,"syntax":%[1]s,"cohesion":%[1]s,"accuracy":%[1]s,"topic":%[1]s}`
	return `{"evidence":` + fmt.Sprintf(each, quote(quotation)) + `,"scores":` + fmt.Sprintf(each, strconv.Itoa(score)) + `}`
}

// Rating is a sound reply that rates an answer from 0 to 1: the chance of each point, or an essay's score.
func (r Request) Rating(quality float64) string {
	opening := []rune(r.Answer)
	quotation := string(opening[:min(len(opening), 30)])
	if r.Points == 0 {
		return Scores(quotation, 1+int(min(quality*5, 4)))
	}
	dice := dice(r.Body)
	return r.Verdicts(quotation, func(int) bool { return dice.Float64() < quality })
}

// Random is a model that rates each answer by chance, and holds to it from sample to sample.
func Random(seed int) func(Request) string {
	return func(r Request) string { return r.Rating(dice(strconv.Itoa(seed) + r.Answer).Float64()) }
}

func dice(seed string) *rand.Rand {
	hash := fnv.New64()
	_, _ = io.WriteString(hash, seed)
	return rand.New(rand.NewPCG(hash.Sum64(), 0))
}
