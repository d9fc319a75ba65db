import java.util.HashMap;
import java.util.Map;

public class DepotAdapter extends DepotContract {
    private final String free = Environment.text("FREE", "L");
    private final Map<Object, Integer> parcels = new HashMap<>();
    private int load = (int) Environment.number("ERROR", 0);

    public void setup(Map<String, Object> initial) {}
    public void tick() {}

    public void setLamp(String side, boolean value) {
        if (!side.matches("L|R")) throw new IllegalArgumentException("There is no lamp " + side);
    }

    public StoreResult store(int kg, boolean fragile, Map<String, Boolean> cleared) {
        if (!cleared.get("R")) throw new IllegalStateException("Not cleared.");
        int number = Environment.hasFault("reusing") ? 0 : parcels.size();
        parcels.put("parcel-" + number, kg);
        load += kg;
        // Equal handles need not be the same object.
        return new StoreResult(Environment.hasFault("nameless") ? null : "parcel-" + number, "parcel-" + number);
    }

    public AskResult ask() {
        return new AskResult(new AskResultHint(free, Map.of("L", 3, "R", Environment.hasFault("cramped") ? 6 : 7)));
    }

    public void open(String side) {
        if (!side.equals(free)) throw new IllegalStateException("That side is taken.");
    }

    public boolean readStored(Object id) { return parcels.containsKey(id); }
    public int readLoad() { return load; }
}
