package cli

import (
	"fmt"
	"io"
	"log/slog"

	"github.com/spf13/pflag"

	"github.com/vitals/vitals/internal/text"
)

// Logging holds the flags that say what is logged, and how.
type Logging struct{ Level, Format string }

// Register adds the flags.
func (l *Logging) Register(flags *pflag.FlagSet) {
	flags.StringVar(&l.Level, "log-level", "info", "least `level` to log: debug, info, warn or error")
	flags.StringVar(&l.Format, "log-format", "text", "log `format`: text or json")
}

// Apply sets the default logger.
func (l *Logging) Apply(to io.Writer) error {
	var level slog.Level
	if level.UnmarshalText([]byte(l.Level)) != nil {
		return fmt.Errorf("--log-level is debug, info, warn or error, not %q", l.Level)
	}
	out, options := text.Escaping{Writer: to}, &slog.HandlerOptions{Level: level}
	switch l.Format {
	case "text":
		slog.SetDefault(slog.New(slog.NewTextHandler(out, options)))
	case "json":
		slog.SetDefault(slog.New(slog.NewJSONHandler(out, options)))
	default:
		return fmt.Errorf("--log-format is text or json, not %q", l.Format)
	}
	return nil
}
