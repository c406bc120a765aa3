package inspect

import (
	"fmt"
	"strings"
	"testing"
)

func TestParseName(t *testing.T) {
	for typed, want := range map[string]string{
		"deploy/web":                    "{deploy  web}",
		"deployments.apps web":          "{deployments.apps  web}",
		"Deployment/web in shop":        "{Deployment shop web}",
		"Deployment shop/web":           "{Deployment shop web}",
		"Deployment/shop/web":           "{Deployment shop web}",
		"deploy in":                     "{deploy  in}",
		"Deployment shop/web in east":   "--context",
		"":                              "KIND/NAME",
		"web":                           "KIND/NAME",
		"/web":                          "KIND/NAME",
		"deploy web api":                "KIND/NAME",
		"deploy/web api":                "KIND/NAME",
		"deployment/web deployment/api": "KIND/NAME",
		"deploy/":                       "names no object",
	} {
		for _, args := range [][]string{strings.Fields(typed), {typed}} {
			name, err := ParseName(args)
			got := fmt.Sprint(name)
			if err != nil {
				got = err.Error()
			}
			if !strings.Contains(got, want) {
				t.Errorf("%q gives %s, want %s", args, got, want)
			}
		}
	}
}
