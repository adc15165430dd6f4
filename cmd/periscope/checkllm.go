package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"periscope/llm"
)

type checkLLMCommand struct {
	Names []string `arg:"" optional:"" name:"model" help:"The models to try, as llm, llm:NAME or NAME. Defaults to all."`
	modelFlags
}

func (c *checkLLMCommand) Run(ctx context.Context) error { return c.check(ctx, os.Stdout) }

func (c *checkLLMCommand) check(ctx context.Context, out io.Writer) error {
	models, err := c.chosen()
	if err != nil {
		return err
	}
	var unusable []string
	for _, m := range models {
		if !llm.Check(ctx, m, out) {
			unusable = append(unusable, m.Name)
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
	}
	if unusable != nil {
		return fmt.Errorf("not usable: %s", strings.Join(unusable, ", "))
	}
	return nil
}

func (c *checkLLMCommand) chosen() ([]llm.Model, error) {
	file, err := c.configured()
	models := file.Models
	switch {
	case err != nil:
		return nil, err
	case len(models) == 0:
		return nil, errors.New("no model is configured: set --llm-base-url or --models. " + howToNameAModel)
	case len(c.Names) == 0:
		return models, nil
	}
	var chosen []llm.Model
	for _, name := range c.Names {
		i := slices.IndexFunc(models, func(m llm.Model) bool {
			return strings.EqualFold(m.Name, name) || strings.EqualFold(m.Name, "llm:"+name)
		})
		if i < 0 {
			var names []string
			for _, m := range models {
				names = append(names, m.Name)
			}
			return nil, fmt.Errorf("no model is called %q: choose from %s", name, strings.Join(names, ", "))
		}
		chosen = append(chosen, models[i])
	}
	return chosen, nil
}
