// Periscope serves the games Battleship, Submarine and Identifier, and benchmarks
// language models against their solvers.
package main

import (
	"context"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"
)

type commandLine struct {
	Version kong.VersionFlag `env:"-" help:"Print the version."`

	Serve     serveCommand     `cmd:"" default:"withargs" help:"Serve the REST API, the web page and MCP (the default)."`
	Bench     benchCommand     `cmd:"" help:"Compare players on the same positions or boards, and say why they play badly."`
	Report    reportCommand    `cmd:"" help:"Join benchmark runs into one summary and report."`
	Positions positionsCommand `cmd:"" help:"Write positions with their prompts and rewards, as JSON Lines."`
	CheckLLM  checkLLMCommand  `cmd:"" name:"check-llm" help:"Try a configured model and say what works, or what to change."`
	Analyze   analyzeCommand   `cmd:"" help:"Show each cell's chance for a board from a file or standard input."`
	MCP       mcpCommand       `cmd:"" name:"mcp" help:"Offer the games as MCP tools over standard input and output."`
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// Once the first signal has begun a clean stop, a second one kills.
	context.AfterFunc(ctx, stop)

	parser := newParser(ctx, &commandLine{})
	command, err := parser.Parse(os.Args[1:])
	parser.FatalIfErrorf(err)
	parser.FatalIfErrorf(command.Run())
}

func newParser(ctx context.Context, line *commandLine) *kong.Kong {
	unsetEmptyVariables()
	line.Bench.gameFlags = newGameFlags(false)
	line.Positions.gameFlags = newGameFlags(false)
	line.Analyze.gameFlags = newGameFlags(true)
	return kong.Must(line,
		kong.Name("periscope"),
		kong.Description("Battleship, Submarine and Identifier, against exact solvers and language models."),
		kong.Vars{"version": "periscope " + version()},
		limitDefaults(),
		gameVariables(),
		kong.DefaultEnvars("PERISCOPE"),
		kong.BindTo(ctx, (*context.Context)(nil)),
	)
}

// unsetEmptyVariables leaves a flag at its default if its variable is empty,
// which is how Compose passes on one that is not set.
func unsetEmptyVariables() {
	// Here empty means "send no key", and the default would send OpenAI's.
	const keyVariable = "PERISCOPE_LLM_API_KEY_ENV"
	for _, variable := range os.Environ() {
		name, value, _ := strings.Cut(variable, "=")
		if value == "" && strings.HasPrefix(name, "PERISCOPE_") && name != keyVariable {
			os.Unsetenv(name)
		}
	}
}
