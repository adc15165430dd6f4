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

var languageNames = map[ai.Locale]string{ai.English: "English", ai.Japanese: "Japanese"}

func (s *Server) addRules(server *mcp.Server) {
	add := func(uri, name string, d *game.Definition, locale ai.Locale) {
		description := fmt.Sprintf("The rule prompt for %s, in %s.", d.Title, languageNames[locale])
		resource := &mcp.Resource{URI: uri, Name: name, MIMEType: "text/plain", Description: description}
		addResource(server, resource, s.config.RulePrompt(defaultVariant(d).Rules(), locale))
	}
	add(defaultRulesURI, "GameRule", ai.Games()[0], ai.English)
	for _, d := range ai.Games() {
		for locale := range languageNames {
			uri := fmt.Sprintf("periscope://rules/%s/%s", d.Name, locale)
			add(uri, fmt.Sprintf("%s-rules-%s", d.Name, locale), d, locale)
		}
	}
}

func addResource(server *mcp.Server, resource *mcp.Resource, text string) {
	server.AddResource(resource, func(context.Context, *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
		return &mcp.ReadResourceResult{Contents: []*mcp.ResourceContents{
			{URI: resource.URI, MIMEType: resource.MIMEType, Text: text, Meta: resource.Meta},
		}}, nil
	})
}
