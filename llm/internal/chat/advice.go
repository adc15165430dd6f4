package chat

import (
	"fmt"
	"strings"
)

// advice is written from the operator's own settings alone, so it may be logged.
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
		return fmt.Sprintf("the endpoint has no chat model called %q: correct --llm-model or model:, or install it there", c.config.Model)
	case wrongAddress:
		if !strings.Contains(base, "/v1") {
			return fmt.Sprintf("%s is not a chat API: most base URLs end in /v1, so try %s/v1", base, base)
		}
		return fmt.Sprintf("%s is not a chat API: the base URL is the part before /chat/completions", base)
	case redirected:
		return fmt.Sprintf("%s redirects, and a key never follows a redirect: give the final address as the base URL", base)
	case filtered:
		return "the endpoint's content filter blocked the request: relax the filter, or reword the rules with --rules-file"
	case badTLS:
		return fmt.Sprintf("no secure connection to %s: use http:// for a plain server, or trust its certificate with SSL_CERT_FILE", base)
	case tooLarge:
		return fmt.Sprintf("the response from %s is over %d MiB: check the base URL, or lower max_tokens", base, maxBody>>20)
	case badSetting:
		return fmt.Sprintf("the endpoint refuses the setting %s: change it or remove it", p.setting)
	case tooLong:
		return "the prompt does not fit the model's context: give it 4,096 tokens or more, lower history, or shorten the rules file"
	}
	return "the endpoint refuses the request, and does not say what to change: periscope check-llm shows what it says"
}

const useStream = "set stream: true, or --llm-stream"

func (c *Client) keyAdvice() string {
	switch {
	case c.config.KeyVariable == "":
		return "the endpoint wants a key: name the variable that holds it with api_key_env"
	case c.key == "":
		return fmt.Sprintf("the endpoint wants a key: set %s", c.config.KeyVariable)
	}
	return fmt.Sprintf("the key in %s was not accepted: check it, and that it may use this model", c.config.KeyVariable)
}
