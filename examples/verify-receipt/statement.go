package main

import (
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"strings"

	"golang.org/x/mod/sumdb/tlog"
)

const statementName = "pdfrelay-webhooks/statement"

// isComplete holds the events to the statement, which is a further signature line of the note: a key id of 4 bytes,
// a signature of 64, and JSON. The checkpoint's key must have been checked already.
func isComplete(r receipt, delivery string, positions []int64) bool {
	_, rest, found := strings.Cut(r.Checkpoint.Note, "\n— "+statementName+" ")
	if !found {
		return false
	}
	line, _, _ := strings.Cut(rest, "\n")
	signed := must(base64.StdEncoding.DecodeString(line))
	require(len(signed) > 68, "the statement was changed")
	key := must(base64.StdEncoding.DecodeString(r.Checkpoint.PublicKey))
	message := append([]byte(statementName+"/v1\n"), signed[68:]...)
	require(ed25519.Verify(key, message, signed[4:68]), "the statement was changed")

	var s struct {
		DeliveryID  string `json:"delivery_id"`
		LaterEvents int    `json:"later_events"`
		Size        int64
		Root        tlog.Hash
		Events      int
		Digest      string
	}
	require(json.Unmarshal(signed[68:], &s) == nil, "the statement is not JSON")
	isOurs := s.DeliveryID == delivery && s.Size == r.Checkpoint.Size && s.Root == r.Checkpoint.Root
	require(isOurs, "the statement belongs to another receipt")
	digest := ""
	for _, position := range positions {
		digest = fmt.Sprintf("%x", sha256.Sum256([]byte(fmt.Sprintf("%s %d", digest, position))))
	}
	require(s.Events == len(positions) && s.Digest == digest, "the receipt is not complete")
	return s.LaterEvents == 0
}
