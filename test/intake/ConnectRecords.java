import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.json.JsonConverter;

/**
 * Prints, one a line, what Kafka Connect's JsonConverter writes for the account given as the argument: a key, and then
 * a value in each of the shapes in which an outbox row reaches the converter.
 */
public class ConnectRecords {
  public static void main(String[] args) {
    String account = args[0];
    Schema data = SchemaBuilder.struct().field("job_id", Schema.STRING_SCHEMA).build();
    Schema message = SchemaBuilder.struct()
        .field("account_id", Schema.OPTIONAL_STRING_SCHEMA)
        .field("webhook_url", Schema.OPTIONAL_STRING_SCHEMA)
        .field("data", data)
        .build();
    Schema jsonColumn = SchemaBuilder.string().name("io.debezium.data.Json").version(1).optional().build();

    print(true, Schema.STRING_SCHEMA, account);
    print(true, message, new Struct(message).put("data", new Struct(data).put("job_id", "job_struct")));
    print(true, jsonColumn, "{\"data\": {\"job_id\": \"job_string\"}}");
    print(false, jsonColumn, "{\"data\": {\"job_id\": \"job_without_schema\"}}");
  }

  private static void print(boolean withSchema, Schema schema, Object value) {
    try (JsonConverter converter = new JsonConverter()) {
      converter.configure(Map.of("schemas.enable", withSchema), false);
      System.out.println(new String(converter.fromConnectData("outbox", schema, value), StandardCharsets.UTF_8));
    }
  }
}
