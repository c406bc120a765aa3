package redact

import "regexp"

// A format is a sort of credential that its own text gives away.
type format struct {
	// hint is in every match, and in few ordinary words. It spares most text the pattern.
	hint      string
	hintChars charSet
	// pattern has one group, which is the credential.
	pattern *regexp.Regexp
}

func newFormat(hint, pattern string) format {
	return format{hint, charsOf(hint), regexp.MustCompile(pattern)}
}

// A charSet has a bit for each character of a text. Some characters share a bit. It rules out most
// hints with no search, which matters because every verdict's message is masked.
type charSet uint64

func charsOf(text string) (set charSet) {
	for i := range len(text) {
		set |= 1 << (text[i] % 64)
	}
	return set
}

func (s charSet) hasAll(other charSet) bool { return s&other == other }

// token is a format that starts a word, which may follow an escape such as \n or %20.
func token(hint, pattern string) format {
	return newFormat(hint, `(?:^|[^A-Za-z0-9]|\\[nt]|%[0-9A-F]{2})(`+pattern+`)`)
}

const (
	base64Char = `[A-Za-z0-9+/=]`
	lineBreak  = `(?:\r?\n|\\+[rn])`
	pemGap     = `(?:\s|\\+[rn])`
	pemLabel   = `[A-Z0-9 ]*PRIVATE KEY(?: BLOCK)?-----`
	// mixedCase tells a token from the name of an object, which has no capitals.
	mixedCase = `[a-z0-9_-]*[A-Z][\w-]{12,}`
)

var formats = []format{
	// A private key, perhaps with no end; one with no beginning; and a PEM block as a Secret holds it.
	newFormat("PRIVATE KEY", `-----BEGIN `+pemLabel+pemGap+`*((?:Proc-Type:|Version:|Comment:|MI|`+base64Char+`{16})(?s:.*?))(?:`+pemGap+`*-----END |\z)`),
	newFormat("PRIVATE KEY", `((?:`+base64Char+`+`+lineBreak+`+)?(?:`+base64Char+`{40,}`+pemGap+`+)+`+base64Char+`*|`+base64Char+`+`+lineBreak+`)`+pemGap+`*-----END `+pemLabel),
	token("LS0tLS1CRUdJTi", `LS0tLS1CRUdJTi`+base64Char+`+`),

	// Connection strings that are not URLs, and curl's.
	newFormat("@tcp", `[\w.-]:([^\s/]\S*?)@tcp[46]?\(`),
	newFormat("@unix(", `[\w.-]:([^\s/]\S*?)@unix\(`),
	newFormat("@/", `[\w.-]:([^\s/]+)@/`),
	newFormat("jdbc:oracle:", `jdbc:oracle:\w+:\w+/([^\s@]+)@`),
	newFormat("curl ", `\s(?:-u|--user)[ =]["']?[^\s:]+:([^\s"']+)`),

	newFormat("assword>", `<\w*[Pp]assword>([^<\s]+)</`),

	// URLs whose path is the credential.
	newFormat("hooks.slack", `hooks\.slack(?:-gov)?\.com/(?:services|workflows|triggers)/([\w/-]+)`),
	newFormat("/api/webhooks/", `discord(?:app)?\.com/api/webhooks/([\w/-]+)`),
	newFormat(".office.com/", `\.office\.com/webhook(?:b2)?/([\w/@-]+)`),
	newFormat("api.telegram.org/", `api\.telegram\.org/bot(\d+:[\w-]+)`),

	token("eyJ", `eyJ[\w-]{8,}(?:\.[\w-]*)*[\w-]`),       // JWT, or its start
	token("AKIA", `AKIA[A-Z0-9]{16}`),                    // AWS
	token("ASIA", `ASIA[A-Z0-9]{16}`),                    // AWS, temporary
	token("AIza", `AIza[\w-]{30,}`),                      // Google API key
	token("ya29.", `ya29\.[\w.-]{20,}`),                  // Google OAuth
	token("GOCSPX-", `GOCSPX-[\w-]{20,}`),                // Google client secret
	token("ghp_", `ghp_[A-Za-z0-9]{20,}`),                // GitHub, personal
	token("gho_", `gho_[A-Za-z0-9]{20,}`),                // GitHub, OAuth
	token("ghu_", `ghu_[A-Za-z0-9]{20,}`),                // GitHub, an app's user
	token("ghs_", `ghs_[A-Za-z0-9]{20,}`),                // GitHub, an app's installation
	token("ghr_", `ghr_[A-Za-z0-9]{20,}`),                // GitHub, refresh
	token("github_pat_", `github_pat_\w{20,}`),           // GitHub, fine-grained
	token("glpat-", `glpat-[\w-]{20,}(?:\.\w+)*`),        // GitLab
	token("glsa_", `glsa_\w{32,}`),                       // Grafana
	token("xox", `xox[a-z]-\d[\w-]{9,}`),                 // Slack
	token("xapp-", `xapp-\d-`+mixedCase),                 // Slack app
	token("hvs.", `hvs\.`+mixedCase),                     // Vault
	token("k_live_", `[sr]k_live_[A-Za-z0-9]{16,}`),      // Stripe
	token("k_test_", `[sr]k_test_[A-Za-z0-9]{16,}`),      // Stripe, test mode
	token("sk-", `sk-`+mixedCase),                        // OpenAI, Anthropic
	token("SG.", `SG\.[\w-]{16,}\.[\w-]{16,}`),           // SendGrid
	token("npm_", `npm_[A-Za-z0-9]{30,}`),                // npm
	token("pypi-AgE", `pypi-AgE[\w-]{20,}`),              // PyPI
	token("hf_", `hf_[A-Za-z0-9]{30,}`),                  // Hugging Face
	token("dckr_pat_", `dckr_pat_[\w-]{20,}`),            // Docker Hub
	token("dop_v1_", `dop_v1_[a-f0-9]{32,}`),             // DigitalOcean
	token("AGE-SECRET-", `AGE-SECRET-KEY-1[A-Z0-9]{8,}`), // age, and so SOPS
}

func (f format) find(text string) (found []span) {
	for _, match := range f.pattern.FindAllStringSubmatchIndex(text, -1) {
		found = append(found, span{match[2], match[3]})
	}
	return found
}
