// PDFRELAY_WEBHOOK_SECRET=whsec_... go run go-receiver.go
package main

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"sync"
)

// Set the second one only while you rotate the secret.
var secrets = []string{os.Getenv("PDFRELAY_WEBHOOK_SECRET"), os.Getenv("PDFRELAY_WEBHOOK_PREVIOUS_SECRET")}

func isGenuine(body []byte, signature string) bool {
	for _, secret := range secrets {
		mac := hmac.New(sha256.New, []byte(secret))
		mac.Write(body)
		if secret != "" && hmac.Equal([]byte(signature), []byte(hex.EncodeToString(mac.Sum(nil)))) {
			return true
		}
	}
	return false
}

// In production, keep these in your database.
var handled = map[string]bool{}
var handledLock sync.Mutex

func isRepeat(id, dedupKey string) bool {
	handledLock.Lock()
	defer handledLock.Unlock()
	if handled[id] || handled[dedupKey] {
		return true
	}
	handled[id], handled[dedupKey] = id != "", dedupKey != ""
	return false
}

func receive(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, 100<<10))
	if err != nil || !isGenuine(body, r.Header.Get("X-PdfRelay-Signature")) {
		w.WriteHeader(http.StatusUnauthorized)
		return
	}
	// Answer first, work afterwards. A webhook can arrive twice.
	if id := r.Header.Get("webhook-id"); !isRepeat(id, r.Header.Get("X-PdfRelay-Dedup-Key")) {
		go process(id, body)
	}
	w.WriteHeader(http.StatusOK)
}

func process(id string, body []byte) {
	var webhook struct {
		Event string         `json:"event"`
		Data  map[string]any `json:"data"`
	}
	if err := json.Unmarshal(body, &webhook); err != nil {
		log.Println(id, err)
		return
	}
	log.Println(id, webhook.Event, webhook.Data["job_id"])
}

func env(name, fallback string) string {
	if value := os.Getenv(name); value != "" {
		return value
	}
	return fallback
}

func main() {
	if secrets[0] == "" {
		log.Fatal("Set PDFRELAY_WEBHOOK_SECRET")
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(env("HOST", "127.0.0.1"), env("PORT", "4000")))
	if err != nil {
		log.Fatal(err)
	}
	log.Println("Listening on port", listener.Addr().(*net.TCPAddr).Port)
	http.HandleFunc("/webhooks/pdfrelay", receive)
	log.Fatal(http.Serve(listener, nil))
}
