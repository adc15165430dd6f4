package chat

import (
	"fmt"
	"strings"
)

// advice says what went wrong and what to change. It never quotes the endpoint, so it may be logged.
func (c *Client) advice(p *problem) string {
	base := c.config.BaseURL
	switch p.cause {
	case unreachable:
		return fmt.Sprintf("nothing answers at %s: start the model's server, or correct the base URL", base)
	case connectionLost:
		if p.slow && !c.config.Stream {
			return fmt.Sprintf("the connection to %s broke off in a long silence: %s", base, useStream)
		}
		return fmt.Sprintf("the connection to %s broke off: see that server's log", base)
	case gatewayTimeout:
		if !c.config.Stream {
			return "a gateway cut the call while the model was silent: " + useStream
		}
		return "a gateway cut the call: try later, or lower reasoning_effort"
	case needsStream:
		return "the endpoint serves this model only as a stream: " + useStream
	case noRoute:
		return "the router has no provider that it may use for this model: " +
			"check the model's name, the account's data policy and routing settings, and extra.provider"
	case outOfTokens:
		return "the model ran out of tokens"
	case unparsed:
		return "the endpoint could not parse what the model wrote: try answer: reason-first, which sends no schema"
	case rateLimited:
		return "the endpoint is limiting our rate: wait, or lower the model's concurrency"
	case serverError:
		return "the endpoint has an error of its own: try later, or see its log"
	case noChoices:
		return "the endpoint sent no reply: the model may still be loading"
	case badKey:
		return c.keyAdvice()
	case noCredit:
		return "the account is out of credit or quota: add some, or use another key"
	case unknownModel:
		return fmt.Sprintf("the endpoint has no chat model called %q: ", c.config.Model) +
			"correct --llm-model or model:, or install it there"
	case responsesOnly:
		return "this model is served only by the Responses API, and Periscope uses Chat Completions: " +
			"choose another model, or reach it through a router such as OpenRouter or LiteLLM"
	case spendLimit:
		return "the account or key has reached its usage or spend limit: raise the limit, or wait until it resets"
	case wrongAddress:
		if !strings.Contains(base, "/v1") {
			return fmt.Sprintf("%s is not a chat API: most base URLs end in /v1, so try %s/v1", base, base)
		}
		return fmt.Sprintf("%s is not a chat API: the base URL is the part before /chat/completions", base)
	case redirected:
		return base + " redirects, and a key never follows a redirect: give the final address as the base URL"
	case filtered:
		return "the endpoint's content filter blocked the request: " +
			"relax the filter, or reword the rules with --rules-file"
	case badTLS:
		return "no secure connection to " + base +
			": use http:// for a plain server, or trust its certificate with SSL_CERT_FILE"
	case tooLarge:
		return fmt.Sprintf("the response from %s is over %d MiB: ", base, maxBody>>20) +
			"check the base URL, or lower max_tokens"
	case badSetting:
		return fmt.Sprintf("the endpoint refuses the setting %s: change it or remove it", p.setting)
	case tooLong:
		return "the prompt does not fit the model's context: lower history, shorten the rules file, or " + raiseContext
	case promptCut:
		return "the endpoint drops part of the prompt to fit the model's context: lower history, or " + raiseContext
	case contextFull:
		return "the model filled its context before it answered: " + raiseContext
	case sharedContextFull:
		return "the calls in progress filled the context that they share: " +
			"start llama-server with a larger -c, or lower the model's concurrency"
	}
	return "the endpoint refuses the request, and does not say what to change: periscope check-llm shows what it says"
}

const (
	useStream    = "set stream: true, or --llm-stream"
	raiseContext = "raise the context length (OLLAMA_CONTEXT_LENGTH or num_ctx in Ollama, -c in llama.cpp, " +
		"--max-model-len in vLLM)"
)

func (c *Client) keyAdvice() string {
	switch {
	case c.config.KeyVariable == "":
		return "the endpoint wants a key, and none was sent: " +
			"name its variable with --llm-api-key-env or api_key_env. " +
			"Unless it is named, OPENAI_API_KEY goes only to OpenAI and OPENAI_BASE_URL"
	case c.key == "":
		return fmt.Sprintf("the endpoint wants a key: set %s", c.config.KeyVariable)
	}
	return fmt.Sprintf("the key in %s was not accepted: check it, and that it may use this model", c.config.KeyVariable)
}
