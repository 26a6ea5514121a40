package chat

import (
	"errors"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"syscall"
	"time"

	"zhupi/scoring"
)

// ErrNotAgreed is in the error for a server or model that is not on this machine, until Options.Remote is set.
var ErrNotAgreed = errors.New("not agreed")

// Options say which server and model to ask.
type Options struct {
	URL    string
	Model  string // may be empty where the server has only one
	Remote bool   // the teacher has agreed that answers may leave this machine
}

// Check refuses options that are malformed, or that would send answers away without leave. It connects to nothing.
func (o Options) Check() error {
	_, err := o.base()
	return err
}

func (o Options) base() (*url.URL, error) {
	base, err := url.Parse(o.URL)
	if err != nil || base.Scheme != "http" && base.Scheme != "https" || base.Hostname() == "" || base.User != nil || base.RawQuery != "" {
		return nil, scoring.Say("The language model's address should look like http://127.0.0.1:8080/v1", "语言模型的地址应形如 http://127.0.0.1:8080/v1")
	}
	if base.Path = strings.TrimRight(base.Path, "/"); base.Path == "" {
		base.Path = "/v1"
	}
	if host := base.Hostname(); !o.Remote && !strings.EqualFold(host, "localhost") && !isLoopback(host) {
		return nil, notAgreed(host)
	}
	return base, o.checkModel(o.Model)
}

// checkModel catches the models that a local Ollama passes on to its maker's computers.
func (o Options) checkModel(name string) error {
	if lower := strings.ToLower(name); !o.Remote && (strings.HasSuffix(lower, ":cloud") || strings.HasSuffix(lower, "-cloud")) {
		return notAgreed(name)
	}
	return nil
}

func notAgreed(place string) error {
	return tagged{scoring.Say("%s is not on this computer, and you have not agreed that students' answers may go there",
		"%s 不在本机上，而您尚未同意把学生的答案发送到那里", place), ErrNotAgreed}
}

func isLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return err == nil && address.Unmap().IsLoopback()
}

// checkDial sees each address after its name is resolved, since a hosts file can send localhost anywhere.
func (o Options) checkDial(_, address string, _ syscall.RawConn) error {
	if host, _, _ := net.SplitHostPort(address); !o.Remote && !isLoopback(host) {
		return notAgreed(host)
	}
	return nil
}

// httpClient uses no proxy and follows no redirect: either would take answers to a place that nobody agreed to.
func (o Options) httpClient() *http.Client {
	dialer := &net.Dialer{Timeout: 5 * time.Second, Control: o.checkDial}
	return &http.Client{
		Transport:     &http.Transport{DialContext: dialer.DialContext, DisableKeepAlives: true},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}
