package inspect

import (
	"errors"
	"fmt"
	"strings"
)

// ParseName reads one object's name as kubectl takes it (deploy/web, deployment web), as status prints it
// (Deployment/web in shop) and as notifications do (Deployment shop/web). The namespace is "" unless it has one.
func ParseName(args []string) (Name, error) {
	words, namespace := strings.Fields(strings.Join(args, " ")), ""
	if n := len(words); n > 2 && words[n-2] == "in" {
		words, namespace = words[:n-2], words[n-1]
	}
	parts := strings.Split(strings.Join(words, "/"), "/")
	// With "deployment web api", kubectl means two objects.
	if len(parts) == 3 && strings.Contains(words[len(words)-1], "/") {
		if namespace != "" {
			return Name{}, fmt.Errorf("if %s is a cluster, leave out \"in %[1]s\" and give its --context", namespace)
		}
		parts, namespace = []string{parts[0], parts[2]}, parts[1]
	}
	if len(parts) != 2 || parts[0] == "" {
		return Name{}, errors.New("name one object as KIND/NAME, such as deploy/web, node/worker-3 or namespace/shop")
	}
	names, err := ParseNames([]string{parts[0] + "/" + parts[1]}, namespace)
	return names[0], err
}
