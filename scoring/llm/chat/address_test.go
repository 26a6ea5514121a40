package chat

import (
	"errors"
	"net/http"
	"testing"
)

// These tests take the guard's decisions, and connect to nothing.

func TestOnlyThisMachineNeedsNoAgreement(t *testing.T) {
	for address, here := range map[string]bool{
		"http://127.0.0.1:8080/v1": true, "http://LocalHost:11434": true, "https://[::1]/v1/": true, "http://[::ffff:127.0.0.1]/v1": true,
		"http://192.0.2.1/v1": false, "https://judge.example/v1": false, "http://127.0.0.1.example/v1": false,
		"http://localhost.example/v1": false, "http://0.0.0.0:8080/v1": false, "http://[2001:db8::1]/v1": false, "http://2130706433/v1": false,
	} {
		if err := (Options{URL: address}).Check(); (err == nil) != here || !here && !errors.Is(err, ErrNotAgreed) {
			t.Errorf("%s: %v", address, err)
		}
		if err := (Options{URL: address, Remote: true}).Check(); err != nil {
			t.Errorf("%s, agreed: %v", address, err)
		}
	}
}

func TestMalformedAddressesAreRefusedEvenIfAgreed(t *testing.T) {
	for _, address := range []string{"", "127.0.0.1:8080", "localhost:8080/v1", "file:///v1", "http://", "http://127.0.0.1@judge.example/v1", "http://localhost/v1?key=1"} {
		if err := (Options{URL: address, Remote: true}).Check(); err == nil || errors.Is(err, ErrNotAgreed) {
			t.Errorf("%q: %v", address, err)
		}
	}
}

func TestCloudModelsOfALocalServerNeedAgreement(t *testing.T) {
	for model, here := range map[string]bool{"gemma4:cloud": false, "gpt-oss:120b-cloud": false, "cloudy:7b": true} {
		if err := (Options{URL: "http://localhost:11434", Model: model}).Check(); errors.Is(err, ErrNotAgreed) == here {
			t.Errorf("%s: %v", model, err)
		}
	}
}

func TestAResolvedAddressIsCheckedAgain(t *testing.T) {
	if err := (Options{}).checkDial("tcp", "192.0.2.1:80", nil); !errors.Is(err, ErrNotAgreed) {
		t.Errorf("localhost, resolved elsewhere: %v", err)
	}
	if err := errors.Join(Options{}.checkDial("tcp", "[::1]:80", nil), Options{Remote: true}.checkDial("tcp", "192.0.2.1:80", nil)); err != nil {
		t.Error(err)
	}
}

func TestNoProxyIsUsed(t *testing.T) {
	if (Options{Remote: true}).httpClient().Transport.(*http.Transport).Proxy != nil {
		t.Error("the transport asks for a proxy")
	}
}
