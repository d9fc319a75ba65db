import { Component, type ReactNode } from 'react';
import { saveFile } from '../library/save-file.ts';
import { useDocument } from '../store/document.ts';
import { messageOf } from '../store/notice.ts';

interface State {
  failure?: string;
}

/** Keeps a failure inside one part of the page, and the text within reach. */
export class Guard extends Component<{ children: ReactNode }, State> {
  override state: State = {};

  static getDerivedStateFromError(error: unknown): State {
    return { failure: messageOf(error) };
  }

  override render(): ReactNode {
    if (this.state.failure === undefined) return this.props.children;
    const saveText = (): void => void saveFile(useDocument.getState());
    return (
      <div className="empty" role="alert">
        This part of the page failed: {this.state.failure}
        <button onClick={() => this.setState({ failure: undefined })}>Try again</button>
        <button onClick={saveText}>Save the model as a file</button>
      </div>
    );
  }
}
