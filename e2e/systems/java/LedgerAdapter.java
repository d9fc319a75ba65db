import java.util.List;
import java.util.Map;

public class LedgerAdapter extends LedgerContract {
    private final Object account = new Object();
    private int posts;

    public void setup(Map<String, Object> initial) {}
    public OpenResult open() { return new OpenResult(account); }

    public PostResult post(Object id, List<Long> amounts) {
        boolean isWrong = id != account || ++posts == Environment.number("WRONG_AT", 0);
        return new PostResult((posts % 2 == 0) != isWrong);
    }
}
