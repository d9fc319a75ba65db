import java.util.HashMap;
import java.util.Map;
import java.util.UUID;

public class BookingAdapter extends BookingContract {
    private record Booking(String owner, int room) {}

    private final Map<Object, Booking> bookings = new HashMap<>();

    private final RealApi api = new RealApi() {
        public BookResult book(String user, int room) {
            boolean isTaken = bookings.values().stream().anyMatch(booking -> booking.room() == room);
            if (isTaken && !Environment.hasFault("overbooking")) return new BookResult(409, null);
            UUID id = UUID.randomUUID();
            bookings.put(id, new Booking(user, room));
            return new BookResult(201, id);
        }

        public CancelResult cancel(String user, Object id) {
            if (!bookings.containsKey(id)) return new CancelResult(404);
            if (!bookings.get(id).owner().equals(user) && !Environment.hasFault("trusting")) return new CancelResult(403);
            if (!Environment.hasFault("undead")) bookings.remove(id);
            return new CancelResult(204);
        }
    };

    public Real real() { return () -> api; }
    public void setup(Map<String, Object> initial) {}
}
