package setup

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

func TestCheckpointIsFetchedWholeAndOnce(t *testing.T) {
	hub := httptest.NewServer(http.FileServerFS(fstest.MapFS{
		"school/tuned/resolve/main/config.json":       {Data: []byte("{}")},
		"school/tuned/resolve/main/vocab.txt":         {Data: []byte("[CLS]")},
		"school/tuned/resolve/main/model.safetensors": {Data: []byte("weights")},
		"school/old/resolve/main/config.json":         {Data: []byte("{}")},
	}))
	defer hub.Close()
	t.Setenv("HF_ENDPOINT", hub.URL)
	t.Setenv("ZHUPI_CACHE", t.TempDir())

	for name, want := range map[string]string{"school/old": "model.safetensors", "school/none": "config.json", "../up": "neither", "": "neither"} {
		for range 2 { // a failure leaves nothing that would pass for the model
			if _, err := Checkpoint(t.Context(), name, nil); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%q: %v", name, err)
			}
		}
	}
	folder, err := Checkpoint(t.Context(), "school/tuned", nil)
	if err != nil {
		t.Fatal(err)
	}
	if weights, err := os.ReadFile(filepath.Join(folder, "model.safetensors")); string(weights) != "weights" {
		t.Errorf("fetched %q, %v", weights, err)
	}
	hub.Close()
	for _, name := range []string{"school/tuned", folder} {
		if again, err := Checkpoint(t.Context(), name, nil); again != folder {
			t.Errorf("offline, %s gave %q, %v", name, again, err)
		}
	}
}
