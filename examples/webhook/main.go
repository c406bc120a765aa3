// Webhook stands in for a Slack channel, so that you can read Vitals' notifications without one. It
// prints the text of each message that is posted to it.
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
)

func main() {
	address := flag.String("listen", "127.0.0.1:9099", "the address to listen on")
	flag.Parse()

	listener, err := net.Listen("tcp", *address)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("Waiting for messages at http://%s\n", listener.Addr())
	log.Fatal(http.Serve(listener, http.HandlerFunc(printMessage)))
}

func printMessage(w http.ResponseWriter, r *http.Request) {
	var message struct {
		Blocks []struct {
			Text struct{ Text string }
		}
	}
	if err := json.NewDecoder(r.Body).Decode(&message); err != nil || len(message.Blocks) == 0 {
		const refusal = `This is no Slack message. Give the webhook "format: slack".`
		fmt.Println(refusal)
		http.Error(w, refusal, http.StatusBadRequest)
		return
	}
	fmt.Println()
	for _, block := range message.Blocks {
		if block.Text.Text != "" {
			fmt.Println(block.Text.Text)
		}
	}
}
