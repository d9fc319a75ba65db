import java.util.Map;

public class TankAdapter extends TankContract {
    private int level;

    public void setup(Map<String, Object> initial) {}

    public void fill() {
        if (level == 2 && Environment.hasFault("unbound")) throw new MissingBinding("the refusal");
        if (level == 2 && !Environment.hasFault("spilling")) throw new IllegalStateException("Full.");
        level++;
    }

    public int readLevel() { return level; }
}
