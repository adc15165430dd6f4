// Package textfile reads text as editors and shells really save it: with a
// byte-order mark, as UTF-16, or with Windows line ends. Start at Read.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ErrTooLarge is wrapped by Read's error for text over the limit.
var ErrTooLarge = errors.New("too large")

// Read returns all of r as UTF-8 with "\n" line ends and no byte-order mark.
// It understands UTF-16, which Windows PowerShell writes by default.
func Read(r io.Reader, limit int64) ([]byte, error) {
	text, err := io.ReadAll(io.LimitReader(r, limit+1))
	if err != nil {
		return nil, err
	}
	if int64(len(text)) > limit {
		return nil, fmt.Errorf("%w: the limit is %d bytes", ErrTooLarge, limit)
	}
	if text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), text); err != nil {
		return nil, fmt.Errorf("save the text as UTF-8: %w", err)
	}
	text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	return bytes.ReplaceAll(text, []byte("\r"), []byte("\n")), nil
}

// Decode is for text that is too large to hold. It does what Read does, but leaves the line ends as they are.
func Decode(r io.Reader) io.Reader { return transform.NewReader(r, unicode.BOMOverride(transform.Nop)) }
