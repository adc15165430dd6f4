// Periscope serves the games Battleship, Submarine and Identifier, and benchmarks
// language models against their solvers.
//
// This package holds only flags and wiring. Start at commandLine, whose fields
// are the commands; each has a file of its own with a Run method.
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

	Serve     serveCommand     `cmd:"" default:"withargs" help:"Serve the REST API, the page and MCP (the default)."`
	Bench     benchCommand     `cmd:"" help:"Compare players on the same positions or boards, and diagnose their play."`
	Report    reportCommand    `cmd:"" help:"Join benchmark runs into one summary and report."`
	Positions positionsCommand `cmd:"" help:"Write positions with their prompts and rewards, as JSON Lines."`
	Score     scoreCommand     `cmd:"" help:"Score replies to those positions that were got elsewhere, and write a report."`
	CheckLLM  checkLLMCommand  `cmd:"" help:"Try a configured model and say what works, or what to change."`
	Analyze   analyzeCommand   `cmd:"" help:"Show each cell's chance for a board from a file or standard input."`
	MCP       mcpCommand       `cmd:"" name:"mcp" help:"Offer the games as MCP tools over standard input and output."`
	Pipe      pipeCommand      `cmd:"" hidden:"" help:"Answer the Python package over standard input and output."`
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// The first signal begins a clean stop. Removing the handler then lets a second one kill the process.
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

// unsetEmptyVariables makes an empty PERISCOPE_ variable count as unset, because
// Docker Compose passes unset variables on as empty ones.
func unsetEmptyVariables() {
	// This one is kept: empty means "send no key", and its default could send OpenAI's.
	const keyVariable = "PERISCOPE_LLM_API_KEY_ENV"
	for _, variable := range os.Environ() {
		name, value, _ := strings.Cut(variable, "=")
		if value == "" && strings.HasPrefix(name, "PERISCOPE_") && name != keyVariable {
			os.Unsetenv(name)
		}
	}
}
