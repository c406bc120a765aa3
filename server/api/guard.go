package api

import (
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/gin-gonic/gin"
)

// The last two directives make the browser refuse to parse any string as markup.
const contentSecurityPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"

func secureHeaders(c *gin.Context) {
	c.Header("Vitals-Api", "v1") // tells Vitals' answers from those of a proxy in front of it
	c.Header("Content-Security-Policy", contentSecurityPolicy)
	c.Header("X-Content-Type-Options", "nosniff")
	c.Header("Referrer-Policy", "no-referrer")
	c.Header("Cross-Origin-Resource-Policy", "same-origin")
	c.Header("Cache-Control", "no-store")
}

func refuseForeignHost(c *gin.Context) error {
	host := strings.ToLower((&url.URL{Host: c.Request.Host}).Hostname())
	address, _ := netip.ParseAddr(host)
	// An HTTP/1.0 client may send no host; a browser always does.
	if host == "" || strings.TrimSuffix(host, ".") == "localhost" || address.IsLoopback() {
		return nil
	}
	return refuse(http.StatusForbidden, "this listener has no login, so it answers only to localhost and loopback addresses")
}

// crossOrigin lets the given origins in. Pages of any other origin can read no answer and start no dry run.
func crossOrigin(origins []string) func(*gin.Context) error {
	protection := http.NewCrossOriginProtection()
	return func(c *gin.Context) error {
		if len(origins) > 0 {
			c.Header("Vary", "Origin")
		}
		origin := c.GetHeader("Origin")
		if origin == "" || !slices.ContainsFunc(origins, func(allowed string) bool {
			return allowed == "*" || strings.EqualFold(strings.TrimSuffix(allowed, "/"), origin)
		}) {
			if protection.Check(c.Request) != nil {
				return refuse(http.StatusForbidden, "requests from other sites are refused, unless --cors-origins names them")
			}
			return nil
		}
		c.Header("Access-Control-Allow-Origin", origin)
		if c.Request.Method == http.MethodOptions {
			c.Header("Access-Control-Allow-Methods", "GET, POST")
			c.Header("Access-Control-Allow-Headers", "Authorization, Content-Type, Last-Event-ID")
			c.Header("Access-Control-Max-Age", "600")
			c.AbortWithStatus(http.StatusNoContent)
		}
		return nil
	}
}
