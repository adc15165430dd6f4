package main

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

func parseCheckLLM(t *testing.T, key, baseURL string, args ...string) *checkLLMCommand {
	t.Setenv("OPENAI_API_KEY", key)
	t.Setenv("OPENAI_BASE_URL", baseURL)
	var command checkLLMCommand
	if _, err := kong.Must(&command).Parse(args); err != nil {
		t.Fatal(err)
	}
	return &command
}

func TestWhereEachModelAndItsKeyComeFrom(t *testing.T) {
	file := filepath.Join(t.TempDir(), "models.yaml")
	text := "models:\n  own: {model: a, base_url: 'http://own.test/v1'}\n  usual: {model: b}\n"
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	const env, flag = "http://env.test/v1", "--llm-base-url=http://flag.test/v1"
	for _, c := range []struct{ key, baseURL, args, want string }{
		{"", "", "", ""},
		{"k", "", "", ""},
		{"k", "", "--llm-base-url=https://api.openai.com/v1", ""},
		{"k", "", "--llm-model=m", "llm m  OPENAI_API_KEY;"},
		{"k", "", "--llm-model=m --llm-api-key-env=", "llm m  ;"},
		{"k", "", "--llm-model=m --llm-base-url=https://eu.api.openai.com",
			"llm m https://eu.api.openai.com OPENAI_API_KEY;"},
		{"k", "", "--llm-base-url=https://api.openai.com.test", "llm default https://api.openai.com.test ;"},
		{"", env + "/chat/completions", "", "llm default http://env.test/v1 OPENAI_API_KEY;"},
		{"k", env, "--llm-base-url=" + env + "/", "llm default http://env.test/v1 OPENAI_API_KEY;"},
		{"k", "", flag, "llm default http://flag.test/v1 ;"},
		{"k", "", flag + " --llm-api-key-env=OPENAI_API_KEY", "llm default http://flag.test/v1 OPENAI_API_KEY;"},
		{"k", env, flag + " --models=" + file, "llm default http://flag.test/v1 ;" +
			"llm:own a http://own.test/v1 ;llm:usual b http://env.test/v1 OPENAI_API_KEY;"},
	} {
		configured, err := parseCheckLLM(t, c.key, c.baseURL, strings.Fields(c.args)...).configured()
		var got strings.Builder
		for _, m := range configured.Models {
			fmt.Fprintf(&got, "%s %s %s %s;", m.Name, m.ID, m.BaseURL, m.KeyVariable)
		}
		if err != nil || got.String() != c.want {
			t.Errorf("%+v gives %q, %v", c, got.String(), err)
		}
	}
}

func TestCheckLLMFailsUnlessTheModelCanShoot(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer right-key" {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		_, _ = io.WriteString(w, `{"choices":[{"message":{"content":"(1,1)"}}]}`)
	}))
	defer server.Close()
	for _, c := range []struct{ key, baseURL, args, want string }{
		{"right-key", server.URL, "LLM", "<nil>"},
		{"wrong-key", server.URL, "", "not usable: llm"},
		{"", server.URL, "other", `no model is called "other": choose from llm`},
		{"", "", "", "no model is configured"},
		{"", server.URL, "--llm-max-tokens=0", "--llm-max-tokens must be from 1"},
		{"", "localhost:1", "", "OPENAI_BASE_URL: give an address"},
		{"", server.URL, "--rules-file=missing.txt", "--rules-file: open missing.txt"},
	} {
		err := parseCheckLLM(t, c.key, c.baseURL, strings.Fields(c.args)...).check(t.Context(), io.Discard)
		if !strings.HasPrefix(fmt.Sprint(err), c.want) {
			t.Errorf("%+v gives %v", c, err)
		}
	}
}

func TestTheFlagsAreDefaultsForTheModelsFile(t *testing.T) {
	folder := t.TempDir()
	for name, text := range map[string]string{
		"models.yaml": "models:\n  usual: {model: a}\n  own: {model: b, answer: json, history: 2, stream: no}\n",
		"request.txt": "Fire!",
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	file, err := parseCheckLLM(t, "", "", "--llm-max-tokens=99", "--llm-answer=reason-first", "--llm-history=all",
		"--llm-stream",
		"--request-file="+filepath.Join(folder, "request.txt"),
		"--models="+filepath.Join(folder, "models.yaml")).configured()
	var got strings.Builder
	for _, m := range file.Models {
		fmt.Fprintln(&got, m.Answer, m.History, m.Stream, m.MaxTokens, m.Request)
	}
	if want := "reason-first all true 99 Fire!\njson 2 false 99 Fire!\n"; err != nil || got.String() != want {
		t.Errorf("models:\n%s%v", got.String(), err)
	}
}
