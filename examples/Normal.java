// Five normal values in Java 11 or later. Run: java Normal.java
import java.io.IOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

public class Normal {
    public static void main(String[] args) throws IOException {
        var url = System.getenv().getOrDefault("RNGD_URL", "http://127.0.0.1:7464");
        var draw = URI.create(url + "/v1/sample/normal?seed=42&count=5&format=raw");

        try (var reply = draw.toURL().openStream()) {
            var values = ByteBuffer.wrap(reply.readAllBytes()).order(ByteOrder.LITTLE_ENDIAN);
            while (values.hasRemaining()) {
                System.out.println(values.getDouble());
            }
        }
    }
}
