package text

import "strings"

var plainWord = LazyRegexp(`^[-\w./:@,+][-\w./:@,+=]*$`)

// ShellWord makes a text printable, and quotes it if a shell would not read it as one word.
func ShellWord(word string) string {
	if word = Printable(word); plainWord().MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
