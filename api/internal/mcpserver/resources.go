package mcpserver

import (
	"context"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"periscope/ai"
	"periscope/ai/game"
)

// defaultRulesURI is where mfukushim/submarine-attack-mcp-apps serves its rules.
const defaultRulesURI = "file:///game-rule"

func (s *Server) addRules(server *mcp.Server) {
	add := func(uri, name string, d *game.Definition, locale ai.Locale) {
		language := map[ai.Locale]string{ai.English: "English", ai.Japanese: "Japanese"}[locale]
		addResource(server, &mcp.Resource{
			URI: uri, Name: name, MIMEType: "text/plain", Description: fmt.Sprintf("The rule prompt for %s, in %s.", d.Title, language),
		}, func() (string, error) { return s.config.RulePrompt(d.Name, locale), nil })
	}
	add(defaultRulesURI, "GameRule", ai.Games()[0], ai.English)
	for _, d := range ai.Games() {
		for _, locale := range []ai.Locale{ai.English, ai.Japanese} {
			add(fmt.Sprintf("periscope://rules/%s/%s", d.Name, locale), fmt.Sprintf("%s-rules-%s", d.Name, locale), d, locale)
		}
	}
}

func addResource(server *mcp.Server, resource *mcp.Resource, read func() (string, error)) {
	server.AddResource(resource, func(context.Context, *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
		text, err := read()
		if err != nil {
			return nil, err
		}
		contents := &mcp.ResourceContents{URI: resource.URI, MIMEType: resource.MIMEType, Text: text, Meta: resource.Meta}
		return &mcp.ReadResourceResult{Contents: []*mcp.ResourceContents{contents}}, nil
	})
}
