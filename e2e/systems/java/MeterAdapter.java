import java.util.Map;

public class MeterAdapter extends MeterContract {
    private long total = (long) Environment.number("START", 0);

    public void setup(Map<String, Object> initial) {}
    public void feed(long units) { total += units - (long) Environment.number("LOSS", 0); }
    public void drain(long units) { total = Math.max(0, total - units); }
    public void pour() { total += 5000; }
    public long readTotal() { return total; }
}
