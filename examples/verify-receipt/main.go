// Checks a receipt with none of pdfRelay's code: go run . RECEIPT PUBLIC_KEY [--complete]
package main

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"strings"

	"golang.org/x/mod/sumdb/note"
	"golang.org/x/mod/sumdb/tlog"
)

type receipt struct {
	Format string
	Events []struct {
		Leaf  string
		Proof tlog.RecordProof
	}
	Body       *string
	Checkpoint struct {
		Size      int64
		Root      tlog.Hash
		Note      string
		PublicKey string `json:"public_key"`
	}
}

type event struct {
	Position, Version int64
	Stream, Type      string
	Data              struct {
		BodySHA256 string `json:"body_sha256"`
		SentSHA256 string `json:"sent_sha256"`
	}
}

func require(ok bool, otherwise string) {
	if !ok {
		log.Fatal("FAILED: ", otherwise)
	}
}

func must[T any](value T, err error) T {
	require(err == nil, fmt.Sprint(err))
	return value
}

func main() {
	log.SetFlags(0)
	mustBeComplete := len(os.Args) == 4 && os.Args[3] == "--complete"
	require(len(os.Args) == 3 || mustBeComplete, "give the receipt, and the public key that you got from the operator")
	var r receipt
	decoder := json.NewDecoder(bytes.NewReader(must(os.ReadFile(os.Args[1]))))
	decoder.DisallowUnknownFields()
	require(decoder.Decode(&r) == nil && r.Format == "pdfrelay-webhooks/receipt/v1", "this is not a receipt")

	// The note's first line names the log, and is also the name of the key that signs it.
	head := r.Checkpoint
	origin, _, _ := strings.Cut(head.Note, "\n")
	key := must(note.NewEd25519VerifierKey(origin, must(base64.StdEncoding.DecodeString(os.Args[2]))))
	signed := must(note.Open([]byte(head.Note), note.VerifierList(must(note.NewVerifier(key)))))
	require(signed.Text == fmt.Sprintf("%s\n%d\n%s\n", origin, head.Size, head.Root), "another tree was signed")
	require(head.PublicKey == os.Args[2], "the receipt names another key")

	var first event
	var positions []int64
	var reshaped []string
	for i, proved := range r.Events {
		var e event
		require(json.Unmarshal([]byte(proved.Leaf), &e) == nil, "an event is not JSON")
		err := tlog.CheckRecord(proved.Proof, head.Size, head.Root, e.Position-1, tlog.RecordHash([]byte(proved.Leaf)))
		require(err == nil, "an event is not in the signed history")
		if i == 0 {
			first = e
		}
		require(e.Stream == first.Stream && e.Version == int64(i+1), "an event is missing or out of place")
		positions = append(positions, e.Position)
		if e.Data.SentSHA256 != "" {
			reshaped = append(reshaped, e.Data.SentSHA256)
		}
	}
	require(first.Type == "DeliveryRequested", "the receipt does not begin with the request for a delivery")
	if r.Body != nil {
		require(fmt.Sprintf("%x", sha256.Sum256([]byte(*r.Body))) == first.Data.BodySHA256, "the body was changed")
	}

	verdict := "genuine and complete"
	if !isComplete(r, first.Stream, positions) {
		verdict = "genuine, not proved complete"
		require(!mustBeComplete, "the receipt is "+verdict)
	}
	fmt.Printf("OK: %s: %d events of %s, up to event %d of the log.\n", verdict, len(r.Events), first.Stream, head.Size)
	for _, digest := range reshaped {
		fmt.Printf("The body was reshaped before an attempt sent it, into one with the SHA-256 digest %s.\n", digest)
	}
	for _, proved := range r.Events {
		fmt.Println(proved.Leaf)
	}
}
